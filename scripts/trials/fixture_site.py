"""The small site that a release's fixtures hold."""

import json
from pathlib import Path
from random import Random
from zipfile import ZipFile

from django.contrib.auth.hashers import make_password

from campaigns import models
from campaigns.backups import create
from campaigns.chronicle import journal
from campaigns.city.services import write_notepad
from campaigns.core.state import CampaignState
from campaigns.core.writer import CampaignWriter
from campaigns.demo.story import PLAYED_BEATS, PREPARED_BEATS
from campaigns.export import exporting
from campaigns.groups.services import join_campaign
from campaigns.house_rules.services import add_custom, set_event, set_outcome
from campaigns.orders import requests
from campaigns.orders.services import add_comment, queue_order, set_repeats
from campaigns.resolution import rulings
from campaigns.resolution.services import answer_question, play_on
from campaigns.rewind import undo
from campaigns.rewind.services import rewind_to, rewind_token
from campaigns.roster.boons import take_boon
from campaigns.roster.services import save_officer
from campaigns.secrets.services import write_gm_note
from campaigns.setup.services import start_campaign
from campaigns.story.rumors import add_rumors
from campaigns.story.services import play_beat, save_beat
from campaigns.write import write_campaign
from rebellion.dice import D6
from rebellion.engine.questions import Answer
from rebellion.sheet.custom_actions import CustomAction
from rebellion.sheet.orders import Request
from rebellion.sheet.roster import Officer
from rebellion.sheet.story import Change

from .fixture_facts import facts
from .rules import FOUR_ORDERS, RANK_TEN, game_of

PASSWORD = "only for the fixtures"
_SHEET = RANK_TEN | {
    "name": "Les Corbeaux d’Été",
    "allies": [
        {"name": "The Widow", "perks": [{"perk": "bonus", "to": "recruit_supporters", "value": 2}]},
        {"name": "Quillon", "hidden": True, "perks": [{"perk": "upkeep", "figure": "treasury", "change": 2}]},
    ],
    "effects": [{"event": "sickness"}],
    "caches": [{"place": "A dry well"}],
}


def write(folder: Path) -> None:
    campaign = _play()
    create.create_backup(folder / "backup.zip")
    with ZipFile(folder / "backup.zip") as backup:
        backup.extract("rookery.sqlite3", folder)  # a copy of the site's own pages
    (folder / "export.json").write_bytes(exporting.export_campaign(campaign.pk))
    expected = facts(campaign.pk) | {"password": PASSWORD, "secrets": ["Quillon", "A secret of the"]}
    (folder / "expected.json").write_bytes(json.dumps(expected, indent=1, ensure_ascii=False).encode() + b"\n")


def _account(name: str, *, owner: bool = False) -> models.User:
    return models.User.objects.create(username=name, is_owner=owner, password=make_password(PASSWORD, name * 8))


def _add_story(writer: CampaignWriter) -> None:
    for beat in PLAYED_BEATS:
        play_beat(writer, save_beat(writer, models.Beat(book=1), beat))
    for beat in PREPARED_BEATS:
        save_beat(writer, models.Beat(book=1), beat)
    add_rumors(writer, ["The ferry sails at midnight."])
    write_notepad(writer, "Owe the ferryman")
    own = add_custom(writer, CustomAction("Print Leaflets"))
    set_outcome(writer, own, "success", (Change("supporters", by=D6),))


def _play() -> models.Campaign:
    gm, player, random = _account("morgan", owner=True), _account("ana"), Random(1)
    sheet, four = game_of(_SHEET, FOUR_ORDERS)
    campaign, isolde = start_campaign(gm, sheet, "quick"), sheet.officers[0]
    join_campaign(campaign.invite, player)
    models.Invite.objects.update(token="fixture-invite")
    models.Campaign.objects.update(share_token="fixture-share")
    models.Officer.objects.filter(number=isolde.id).update(player=player)
    for order in four:
        with write_campaign(campaign.pk, player) as writer:
            set_repeats(writer, queue_order(writer, order, isolde.id), repeats=True)
    with write_campaign(campaign.pk, player) as writer:
        requests.queue_request(writer, Request("transfers", isolde.id, copper=1250, note="Her earrings"))
        add_comment(writer, writer.queue[0], "Mind the guards")
        journal.add_note(writer, sheet.week, "*Un été* of leaflets 🐦")
    while CampaignState.load(campaign.pk).full_sheet.week < sheet.week + 3:
        with write_campaign(campaign.pk, gm) as writer:
            play_on(writer, "week", random, defaults=True)
    with write_campaign(campaign.pk, gm) as writer:
        save_officer(writer, Officer(0, "Maro", level=2))
        set_event(writer, "invasion", on=False)
    with write_campaign(campaign.pk, gm) as writer:
        rewind_to(writer, writer.campaign.weeks.get(number=sheet.week + 2), "A misread rule", rewind_token(writer))
    while CampaignState.load(campaign.pk).full_sheet.week < sheet.week + 3:
        with write_campaign(campaign.pk, gm) as writer:
            play_on(writer, "week", random, defaults=True)
    with write_campaign(campaign.pk, gm) as writer:
        rulings.adjust_figure(writer, "notoriety", 3, "A slip", relative=True)
    with write_campaign(campaign.pk, gm) as writer:
        undo.undo_step(writer, writer.campaign.steps.filter(undoable=True).latest("pk").pk)
    with write_campaign(campaign.pk, gm) as writer:
        take_boon(writer, isolde, 2, "Alertness")
        _add_story(writer)
        journal.set_summary(writer, sheet.week, "A slow start")
        for subject, number in (("campaign", 0), ("week", sheet.week), ("entry", 2), ("member", sheet.allies[0].id)):
            write_gm_note(writer, subject, number, f"A secret of the {subject}")
    while CampaignState.load(campaign.pk).attempt().step.id != "order":
        with write_campaign(campaign.pk, gm) as writer:
            play_on(writer, "step", random, defaults=True)
    with write_campaign(campaign.pk, gm) as writer:
        answer_question(writer, Answer((19,), typed=True))  # the check is made, and the supporters are not yet rolled
    assert CampaignState.load(campaign.pk).paused
    return campaign
