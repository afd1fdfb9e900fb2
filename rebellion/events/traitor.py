"""A traitor, from discovery to their fate."""

from rebellion.dice import TWO_D6
from rebellion.engine.game import Game
from rebellion.engine.questions import Choice, Option
from rebellion.engine.rule_text import ruling
from rebellion.events.base import Event
from rebellion.events.lasting import LowMorale
from rebellion.sheet.roster import Prisoner, Team
from rebellion.sheet.state import Sheet

_EXECUTE = Option("execute", "Execute", "Loyalty DC 20, or Low Morale becomes persistent")
_EXILE = Option("exile", "Exile", "Security DC 25, or gain 2d6 notoriety")
_RELEASE = Option("release", "Release", "Gain 2d6 notoriety")
_IMPRISON = Option("imprison", "Imprison", "Secrecy DC 20 at every Upkeep; a Special action may redeem them")
_KEEP = Option("keep", "Keep", "Secrecy DC 20, or they escape: 2d6 notoriety")
_ESCAPE = "The traitor escapes: 2d6 notoriety"


def _suspects(sheet: Sheet) -> list[Team]:
    return [team for team in sheet.teams if team.status != "missing"]


class Traitor(Event):
    id = "traitor"
    highest = 115
    text = "A random team is disabled by a traitor. Loyalty DC 20 catches them, and the group decides their fate."
    notes = (
        ruling("A missing team cannot be the one betrayed."),
        "With no team to betray, it is no event. A traitor who is not caught escapes: gain 2d6 notoriety.",
        *(f"{fate.label}: {fate.text}." for fate in (_EXECUTE, _EXILE, _RELEASE, _IMPRISON)),
    )

    def why_no_effect(self, sheet: Sheet) -> str:
        return "" if _suspects(sheet) else "there is no team to betray"

    def resolve(self, game: Game) -> None:
        team = game.pick("Team betrayed", _suspects(game.sheet))
        game.set_status(team, "disabled")
        if not self.check(game, "loyalty", 20, "The traitor is caught", _ESCAPE).success:
            self._escape(game)
            return
        options = [_IMPRISON, _EXECUTE, _EXILE, _RELEASE]
        fate = game.choose(Choice("traitor", "What becomes of the traitor?", options))
        if fate == "imprison":
            game.sheet.put(Prisoner(game.sheet.new_id(), team.id))
        else:
            self._apply_fate(game, fate)

    def resolve_prisoner(self, game: Game, prisoner: Prisoner) -> None:
        """At Upkeep, the group decides the prisoner's fate. One who is kept may escape."""
        fate = game.choose(Choice("prisoners", "What becomes of the prisoner?", [_KEEP, _EXECUTE, _EXILE]))
        if fate != "keep":
            game.sheet.remove(prisoner)
            self._apply_fate(game, fate)
        elif not self.check(game, "secrecy", 20, "The prisoner stays put", _ESCAPE).success:
            game.sheet.remove(prisoner)
            self._escape(game)

    def _apply_fate(self, game: Game, fate: str) -> None:
        if fate == "execute":
            if not self.check(game, "loyalty", 20, "The ranks accept it", "Low Morale becomes persistent").success:
                LowMorale().make_persistent(game)
        elif fate == "release" or not self.check(game, "security", 25, "They stay away", "Gain 2d6 notoriety").success:
            game.gain_notoriety(TWO_D6)

    def _escape(self, game: Game) -> None:
        game.tell("escaped", "The traitor escapes.")
        game.gain_notoriety(TWO_D6)
