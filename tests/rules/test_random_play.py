"""What must hold for any rebellion, whatever it does."""

import json
from collections import Counter
from functools import cache
from itertools import cycle, product
from random import Random
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from rebellion import week
from rebellion.actions import ACTIONS
from rebellion.dice import D6
from rebellion.engine.answer_sources import FixedLuckAnswers, Paused, RandomAnswers, StoredAnswers
from rebellion.engine.game import Game
from rebellion.engine.questions import Answer, Check, Choice, Pick, Roll, Skill
from rebellion.events import EVENTS
from rebellion.gamefile.reader import read_game
from rebellion.gamefile.report import log_text, report
from rebellion.gamefile.sheet_writer import write_game
from rebellion.sheet import checks, derived, limits
from rebellion.sheet.options import PRESETS
from rebellion.sheet.orders import Order, Plan
from rebellion.sheet.roster import CHECKS
from rebellion.sheet.state import FIGURES, Sheet
from tests.support.build import ally, do, game, officer, play, team
from tests.support.chaos import ChaosAnswers, play_out, random_file, random_plan, random_sheet
from tests.support.marks import slow

CAMPAIGNS = 300
WEEKS = 12


class Played(NamedTuple):
    before: Sheet
    plan: Plan
    after: Sheet
    left: Plan
    log: list
    asked: list


@cache
def campaign(seed):
    random = Random(seed)
    sheet = random_sheet(random)
    weeks = []
    for _ in range(WEEKS):
        plan = random_plan(sheet, random)
        after, left, log, answer_source = sheet.copy(), plan.copy(), [], ChaosAnswers(random)
        play_out(after, left, answer_source, log)
        weeks.append(Played(sheet, plan, after, left, log, answer_source.asked))
        sheet = after
    return weeks


def every_week(campaigns=CAMPAIGNS):
    for seed in range(campaigns):
        for played in campaign(seed):
            yield f"seed {seed}, week {played.before.week}", played


def test_random_play_reaches_every_action_event_and_decision():
    weeks = [played for _, played in every_week()]
    entries = [entry for played in weeks for entry in played.log]
    decisions = {(q.topic, answer.choice) for played in weeks for q, answer in played.asked if isinstance(q, Choice)}
    assert {entry.topic for entry in entries if entry.kind == "order"} == set(ACTIONS)
    assert {entry.topic for entry in entries if entry.kind == "event"} == set(EVENTS) - {"roll_twice"}
    options = {"end": 2, "pay": 2, "choose": 2, "invasion": 2, "prisoners": 3, "traitor": 4, "protest": 6, "reroll": 2}
    assert Counter(topic for topic, _ in decisions) == options


def test_figures_stay_in_bounds():
    for where, (before, _, sheet, *_) in every_week():
        assert before.rank <= sheet.rank <= sheet.max_rank, where
        assert 0 <= sheet.supporters <= sheet.population <= before.population, where
        assert sheet.treasury >= 0, where
        assert 0 <= sheet.notoriety <= 100, where
        assert derived.danger(sheet) >= 0, where
        assert 0 <= derived.event_chance(sheet) <= 100, where
        assert {each.limit for each in limits.breaches(sheet)} <= {each.limit for each in limits.breaches(before)}, (
            where
        )


def test_no_effect_outlives_its_span_or_its_teams():
    for where, played in every_week():
        sheet = played.after
        persistent = [effect.source for effect in sheet.effects if effect.persistent and not effect.is_custom]
        assert len(persistent) == len(set(persistent)), where
        assert all(e.persistent or e.last_week == sheet.week for e in sheet.effects if not e.is_custom), where
        assert all(e.persistent or e.last_week >= sheet.week for e in sheet.effects), where
        assert {id for effect in sheet.effects for id in effect.teams} <= {team.id for team in sheet.teams}, where


def test_every_order_is_settled_once():
    for where, played in every_week():
        settled = [outcome.of for outcome in played.left.outcomes if isinstance(outcome.of, Order)]
        assert sorted(settled, key=lambda order: order.id) == list(played.plan.orders), where


def test_the_logs_changes_add_up_to_the_sheet():
    for where, played in every_week():
        figures = {figure: getattr(played.before, figure) for figure in FIGURES}
        for change in (change for entry in played.log for change in entry.changes):
            assert change.before == figures[change.figure], where
            figures[change.figure] = change.after
        assert figures == {figure: getattr(played.after, figure) for figure in FIGURES}, where


def test_the_log_prints_every_entry():
    for where, played in every_week():
        text = "\n".join(log_text(played.log))
        assert all(entry.title in text for entry in played.log), where
        assert "{}" not in text, where


def test_play_is_the_same_with_no_log():
    for where, played in every_week(50):
        sheet = played.before.copy()
        answers = iter([answer for _, answer in played.asked])
        answer_source = ChaosAnswers(Random())
        answer_source.ask = lambda *_, answers=answers: next(answers)
        play_out(sheet, played.plan.copy(), answer_source)
        assert sheet == played.after, where


def _with_pauses(sheet, plan, answers):
    """As the site plays: each answer is stored, and the step is run again from its start on a copy."""
    log, stored, number = [], [], sheet.week
    while sheet.week == number:
        attempt = week.attempt(sheet, plan, stored)
        assert attempt.kept == len(stored)
        if attempt.pause:
            plan.paused = attempt.step.id
            stored = [*stored, replace(next(answers), key=attempt.pause.key)]
        else:
            sheet, plan, stored = attempt.sheet, attempt.plan, []
            log += attempt.log
    return sheet, log


def test_pausing_at_every_question_changes_nothing():
    for where, played in every_week(80):
        answers = (answer for q, answer in played.asked if not isinstance(q, Pick | Choice) or len(q.options) > 1)
        assert _with_pauses(played.before, played.plan.copy(), answers) == (played.after, played.log), where
        assert next(answers, None) is None, where


def test_a_stored_answer_that_no_longer_fits_is_dropped_with_all_later_ones():
    check, roll = Check("loyalty", 10, [], ""), Roll(D6, "", good=True)
    first = StoredAnswers([], Random(1))
    stored = [first.ask(question, ("attrition", None)) for question in (check, roll, check)]
    again = StoredAnswers(stored)
    assert again.ask(check, ("attrition", None)) == stored[0]
    with pytest.raises(Paused):
        again.ask(check, ("attrition", None))
    assert again.kept == 1


def test_automatic_rolling_still_waits_for_a_persons_own_check():
    skill = Skill("mitigate", "sickness", ("Heal",), 20, [], "", "")
    with pytest.raises(Paused) as pause:
        StoredAnswers([], Random(1)).ask(skill, ("sickness", None))
    assert pause.value.question.fits(Answer())


def _play_two_more_weeks(sheet):
    """Two more weeks. Ids differ between a sheet and its copy from a file, so this tells them by name."""
    sheet, random, log = sheet.copy(), Random(0), []
    for _ in range(2):
        play_out(sheet, random_plan(sheet, random), ChaosAnswers(random), log)
    return write_game(sheet, "quick"), list(log_text(log))


@pytest.mark.parametrize("campaigns", [10, *slow(100)])
def test_any_sheet_survives_a_game_file_and_plays_on_alike(campaigns):
    for (where, played), preset in zip(every_week(campaigns), cycle(PRESETS)):
        written = write_game(played.after, preset)
        read = read_game(json.dumps(written).encode())
        assert (read.preset, read.breaches, read.sheet.options) == (preset, [], played.after.options), where
        assert write_game(read.sheet, preset) == written, where
        assert report(read.sheet) == report(played.after) | {"events": []}, where
        assert _play_two_more_weeks(read.sheet) == _play_two_more_weeks(played.after), where


def test_the_other_answer_sources_finish_any_week():
    for where, played in every_week(30):
        for answer_source in (RandomAnswers(Random(1)), FixedLuckAnswers(lucky=True), FixedLuckAnswers(lucky=False)):
            sheet = played.before.copy()
            play_out(sheet, played.plan.copy(), answer_source)
            assert sheet.week == played.after.week, where


@pytest.mark.parametrize("lucky", [True, False])
def test_luck_ends_a_week_at_any_danger(lucky):
    """The extreme draw may be Roll Twice, one that is drawn again, or an infiltration's endless sixes."""
    for danger in range(70):
        sheet = Sheet("secrecy", danger=danger, notoriety=100)
        play_out(sheet, Plan(), FixedLuckAnswers(lucky=lucky))
        assert sheet.week == 2, danger


def test_the_bonus_shown_is_the_bonus_rolled():
    for where, played in every_week(50):
        for check in CHECKS:
            answer_source = ChaosAnswers(Random(0))
            result = Game(played.after.copy(), answer_source, Plan()).check(check, None, "")
            assert result.total - result.face == report(played.after)[check], where
            assert answer_source.asked[0][0].modifiers == checks.modifiers(played.after, check), where


def test_a_sound_random_file_is_not_refused():
    assert [seed for seed in range(50) if "refused" in play(random_file(Random(seed), sound=True))] == []


# A good value for each key that some action needs.
NEEDED = {
    "modifier": "crime",
    "change": 2,
    "place": "A well",
    "size": "minor",
    "value": 10,
    "weight": 1,
    "district": "redroof",
    "who": "Wren",
    "service": "hit_points",
    "item": "A rope",
    "price": 5000,
    "name": "Owls",
    "target": "Herons",
    "officer": "Odo",
    "role": "partisan",
}


def _sound_order(action):
    needed = NEEDED | {"kind": "thieves" if action.id == "upgrade_team" else "peddlers"}
    keys = {param.name: needed[param.name] for param in action.params if param.required and param.kind != "flag"}
    return do(action.id, "All" if action.needs_team else None, **keys)


def _refusal(order):
    """The words that refuse the order, or None if it is played."""
    teams = [team("All", "unique", actions=list(ACTIONS)), team("Herons", "sneaks")]
    sheet = {"treasury": 9000, "teams": teams, "officers": [officer("Odo")], "allies": [ally(status="captured")]}
    log = []
    result = play(game({"orders": [order]}, **sheet), log, Random(1))
    if "refused" in result:
        return result["message"]
    assert result["week"] == 6, order
    assert order["action"] in {entry.topic for entry in log if entry.kind == "order"}, order
    return None


@pytest.mark.parametrize("action", ACTIONS.values(), ids=ACTIONS)
def test_any_order_is_played_or_refused_in_words(action):
    sound = _sound_order(action)
    assert _refusal(sound) is None
    keys = [param.name for param in action.params]
    for value, changed in product((None, "nonsense", -1, 0, 10**9), (keys, *([key] for key in keys))):
        words = _refusal(sound | dict.fromkeys(changed, value))
        assert words is None or words.endswith((".", "?")), (changed, value)
    for param in action.params:
        assert _refusal(sound | {param.name: -1}), param.name
        assert bool(_refusal(sound | {param.name: None})) == (param.name in sound), param.name
