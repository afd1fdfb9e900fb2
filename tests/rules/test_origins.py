from random import Random

from rebellion import week
from rebellion.engine import secrecy
from rebellion.engine.game import Game
from rebellion.events import EVENTS
from rebellion.narration import origins
from rebellion.narration.log_text import search_text
from rebellion.words import folded
from tests.support.chaos import ChaosAnswers, random_plan, random_sheet


def test_no_entry_of_random_play_names_an_event_whose_effects_are_hidden():
    tried = set()
    for seed in range(120):
        random, log, left = Random(seed), [], {}
        sheet = random_sheet(random)
        sheet.effects = ()
        answer_source = ChaosAnswers(random)
        for number in range(sheet.week, sheet.week + 4):
            game = Game(sheet, answer_source, random_plan(sheet, random), log)
            while sheet.week == number:
                week.advance(game)
                left |= {
                    e.id: origins.CausedEffect(e.id, e.source, e.first_week)
                    for e in sheet.effects
                    if secrecy.can_hide(e)
                }
        rows = [origins.Logged(place, entry, undone=False) for place, entry in enumerate(log)]
        entries = dict(enumerate(log))
        for effect in left.values():
            naming = [row for row in rows if effect.id in row.entry.members]
            entries |= {row.id: row.entry for row in origins.linked(effect, naming, rows)}
        seen = [entry for whole in entries.values() if (entry := secrecy.players_entry(whole, left))]
        assert [c for e in seen for c in e.changes] == [c for e in log for c in e.changes], seed
        for effect in left.values():
            tried.add(effect.source)
            texts = [search_text(entry) for entry in seen if entry.week == effect.first_week - 1]
            assert effect.source not in EVENTS or not [text for text in texts if folded(effect.cause) in text], seed
        assert not [entry for entry in seen if "its +2 holds" in search_text(entry)], seed
    assert len(tried) >= 10
