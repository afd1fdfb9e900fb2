"""The one door between the site and the rules. No other code changes the state of a game."""

from collections.abc import Callable, Sequence
from random import SystemRandom
from typing import NamedTuple, TypeVar

from django.db import transaction

from campaigns import models
from campaigns.models.frozen import freeze
from campaigns.services.desk import Desk
from campaigns.services.store import write_figures
from rebellion import edits, week
from rebellion.game import Game
from rebellion.gamefile.reader import Script
from rebellion.gamefile.replay import play_week
from rebellion.log import Entry, Said
from rebellion.orders import Order, Outcome, Plan
from rebellion.sheet import Sheet
from rebellion.tables import RandomTable

T = TypeVar("T")
DICE = SystemRandom()


class Played(NamedTuple):
    """Something that was done in memory. With a step, it can be undone."""

    log: list[Entry]
    step: models.Step | None = None
    outcomes: tuple[Outcome, ...] = ()


def start_campaign(user: models.User, sheet: Sheet, preset: str, weeks: Sequence[Script] = ()) -> models.Campaign:
    """Start from a sheet, and play a game file's weeks on it. Raises RefusedError if they do not play."""
    sheet = sheet.copy()
    with transaction.atomic():
        campaign = models.Campaign(preset=preset)
        write_figures(campaign, sheet)
        campaign.save()
        campaign.memberships.create(user=user, is_gm=True)
        openings = [models.Week(campaign=campaign, number=sheet.week, opening=freeze(sheet))]
        log: list[Entry] = []
        edits.found(Game(sheet, RandomTable(DICE), Plan(), log))
        for script in weeks:
            play_week(sheet, script, log)
            openings.append(models.Week(campaign=campaign, number=sheet.week, opening=freeze(sheet)))
        models.Week.objects.bulk_create(openings)
        save(Desk(campaign.pk, user), sheet, [Played(log)])
    campaign.refresh_from_db()
    return campaign


def edit(desk: Desk, change: Callable[[Game], T], *, undoable: bool) -> T:
    """Change the sheet outside the week's steps. What is not `undoable` outlasts any undo."""
    sheet, log = desk.sheet.copy(), list[Entry]()
    game = Game(sheet, RandomTable(DICE), desk.plan(), log)
    game.phase = week.next_step(sheet, game.plan).phase
    result = change(game)
    step = new_step(desk, "", log[0].title, desk.sheet, sheet) if undoable and log else None
    save(desk, sheet, [Played(log, step)])
    drop_stale_answers(desk)
    return result


def new_step(desk: Desk, key: str, title: str, before: Sheet, after: Sheet) -> models.Step:
    return models.Step(
        campaign=desk.campaign,
        week=before.week,
        key=key,
        title=title,
        revision=desk.campaign.revision,
        before=freeze(before),
        after=freeze(after),
    )


def save(desk: Desk, sheet: Sheet, played: list[Played]) -> list[models.LogEntry]:
    """Write the sheet, the steps and their log, in bulk."""
    campaign = desk.campaign
    if sheet.week == desk.sheet.week + 1:
        _open_week(desk, sheet)
    desk.store.save(sheet)
    models.Step.objects.bulk_create([part.step for part in played if part.step])
    entries = [(part.step, entry) for part in played for entry in part.log]
    rows = models.LogEntry.objects.bulk_create(
        models.LogEntry(
            campaign=campaign,
            week=entry.week,
            kind=entry.kind,
            step=step,
            audience=models.LogEntry.Audience.ALL,
            by=desk.user.username,
            data=freeze(entry),
        )
        for step, entry in entries
    )
    models.Todo.objects.bulk_create(
        models.Todo(campaign=campaign, entry=row, kind=task.kind, text=task.text)
        for row, (_, entry) in zip(rows, entries, strict=True)
        for task in entry.tasks
    )
    for part in played:
        for item, status, _ in part.outcomes:
            queued = models.Order.objects if isinstance(item, Order) else models.UpkeepRequest.objects
            queued.filter(pk=item.id).update(status=status, step=part.step)
    desk.forget()
    return rows


def note(desk: Desk, kind: str, title: str, detail: str = "", text: str = "") -> models.LogEntry:
    """Write an entry that changes nothing."""
    phase = week.next_step(desk.sheet, desk.plan()).phase
    entry = Entry(desk.sheet.week, phase, kind, kind, title, detail, lines=[Said(text)] if text else [])
    return save(desk, desk.sheet, [Played([entry])])[0]


def drop_stale_answers(desk: Desk) -> None:
    """After an edit, a paused step may ask other questions than those that were answered."""
    paused, answers = desk.paused, desk.answers
    if not paused:
        return
    kept = week.attempt(desk.sheet, desk.plan(), answers).kept
    if kept == len(answers):
        return
    if kept:
        paused.answers = freeze(answers[:kept])
        paused.save()
    else:
        paused.delete()
    desk.forget()
    note(desk, "undo", "Answers dropped", f"After the change, some rolls or choices no longer fit {paused.title}")


def _open_week(desk: Desk, sheet: Sheet) -> None:
    campaign = desk.campaign
    campaign.weeks.update_or_create(number=sheet.week, defaults={"opening": freeze(sheet)})
    campaign.steps.filter(week__lt=sheet.week - 1).delete()
    campaign.memberships.update(ready=False)
