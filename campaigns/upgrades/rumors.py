"""Formats 1 and 2 knew a told rumor only by its text."""

from collections import defaultdict
from typing import Any

from django.apps.registry import Apps


def link_rumors(apps: Apps, campaign: Any) -> None:
    """It uses only the models' fields. An answer that is struck is linked too, since it can come back."""
    telling = apps.get_model("campaigns", "Telling")
    by_text = defaultdict(list)
    for pk, text in campaign.rumors.filter(tellings=None).order_by("pk").values_list("pk", "text"):
        by_text[text].append(pk)
    if not by_text:
        return
    answers = campaign.log.filter(pk__in=campaign.todos.filter(kind="rumor").values("answer"))
    unlinked = answers.exclude(pk__in=telling.objects.values("answer")).order_by("undone", "pk")
    for answer, stored in list(unlinked.values_list("pk", "data")):
        lines = stored["data"].get("lines") or [{}]
        if rumors := by_text.get(lines[0].get("text")):
            # Where several rumors have one text, each answer tells the next of them.
            telling.objects.create(answer_id=answer, rumor_id=rumors.pop(0) if len(rumors) > 1 else rumors[0])
