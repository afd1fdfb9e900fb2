"""Until format 3, Ally in Peril could strike a hidden ally. A step that was paused then keeps its ally and its dice.

A stored pick always stands. But no pick was stored when only one ally was present, so it is added here.
"""

from typing import Any

from django.apps.registry import Apps

from campaigns.models.frozen import freeze, thaw
from rebellion.engine.answer_sources import answer_key
from rebellion.engine.questions import PICK_KEY, Answer
from rebellion.sheet.state import Sheet

_EVENT = "ally_in_peril"


def store_implied_picks(apps: Apps, campaign: Any) -> None:
    """It uses only the models' fields, since a migration's models have nothing else."""
    for step in campaign.steps.filter(paused=True, key="event"):
        _store_pick(step, step.before)
    for catch_up in apps.get_model("campaigns", "CatchUp").objects.filter(campaign=campaign, paused="event"):
        _store_pick(catch_up, catch_up.sheet)


def _store_pick(row: Any, stored_sheet: dict[str, Any]) -> None:
    if not row.answers:
        return
    sheet, answers = thaw(stored_sheet, Sheet), thaw(row.answers, list[Answer])
    present = [ally for ally in sheet.allies if ally.status == "present"]
    key = answer_key((_EVENT, None), PICK_KEY)
    if sheet.turn.drawn == _EVENT and len(present) == 1 and all(answer.key != key for answer in answers):
        row.answers = freeze([Answer(choice=str(present[0].id), key=key), *answers])
        row.save(update_fields=["answers"])
