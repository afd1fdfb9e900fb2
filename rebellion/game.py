"""What a step does things with: the sheet, the table and the log together."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rebellion import checks
from rebellion.dice import Dice
from rebellion.effects import Effect
from rebellion.errors import IllegalError
from rebellion.gold import MAX_TREASURY, Gold
from rebellion.log import Change, Checked, Entry, Rolled, Said, Task, phrase
from rebellion.orders import Plan
from rebellion.perks import Reroll
from rebellion.questions import Answer, Check, Choice, Option, Pick, Roll, Skill
from rebellion.roster import Ally, Cache, Team
from rebellion.sheet import MAX_NOTORIETY, Sheet
from rebellion.tables import Scope, Table
from rebellion.words import listed, title

C = TypeVar("C", Team, Ally, Cache)
Q = TypeVar("Q", Check, Skill)


class Result(Struct, frozen=True):
    face: int
    total: int
    success: bool
    dc: int

    @property
    def full_tens(self) -> int:
        """How many full 10s the total is over the DC."""
        return (self.total - self.dc) // 10


def require_gold(sheet: Sheet, cost: int) -> None:
    if cost > sheet.treasury:
        raise IllegalError(f"It costs {Gold(cost)}, and the treasury holds {Gold(sheet.treasury)}.")


class Game:
    """With no `log`, nothing is recorded and no text is built."""

    def __init__(self, sheet: Sheet, table: Table, plan: Plan, log: list[Entry] | None = None) -> None:
        self.sheet = sheet
        self.table = table
        self.plan = plan
        self.log = log
        self.phase = ""
        self.scope: Scope = ("", None)

    # The log

    def begin(self, kind: str, topic: str, heading: str, *, subject: int | None = None, mood: str = "") -> None:
        """Open an entry. All that follows belongs to it."""
        self.scope = (topic, subject)
        if self.log is not None:
            self.log.append(Entry(self.sheet.week, self.phase, kind, topic, heading, mood=mood))

    def describe(self, template: str, *parts: Any, minor: bool = False) -> None:
        if self.log:
            entry = self.log[-1]
            entry.detail, entry.about = phrase(template, parts)
            entry.minor = minor

    def mark(self, *, about: int | None = None, swayed_by: tuple[int, ...] = (), for_gm: bool = False) -> None:
        """Note who is behind the entry, so that it can be kept from players while they are hidden."""
        if self.log:
            entry = self.log[-1]
            entry.about += (about,) if about else ()
            entry.swayed_by += swayed_by
            entry.for_gm |= for_gm

    def say(self, template: str, *parts: Any) -> None:
        if self.log:
            text, about = phrase(template, parts)
            self.log[-1].lines.append(Said(text, about=about))

    def hand_to_gm(self, kind: str, template: str, *parts: Any) -> None:
        if self.log:
            self.log[-1].tasks.append(Task(kind, phrase(template, parts)[0]))

    # The table

    def roll(self, dice: Dice, purpose: str, *, good: bool, about: tuple[int, ...] = ()) -> int:
        if not dice.count:
            return dice.plus
        answer = self.table.ask(Roll(dice, purpose, good), self.scope)
        total = dice.total(answer.sum)
        if self.log:
            line = Rolled(purpose, dice, answer.faces, total, about=about, by=answer.by, typed=answer.typed)
            self.log[-1].lines.append(line)
        return total

    def check(self, check: str, dc: int | None, success: str, failure: str = "", natural: str = "") -> Result:
        """An organization check outside any action or event."""
        return self.attempt(Check(check, dc, checks.modifiers(self.sheet, check), success, failure, natural))

    def attempt(self, check: Check) -> Result:
        check, answer = self._ruled(check)
        result = self._outcome(check, answer)
        if not answer.ruling and self.scope[0] != "ruling" and self._rerolls(check, result):
            result = self._outcome(*self._ruled(check))
        return result

    def use_skill(self, skill: Skill) -> bool:
        skill, answer = self._ruled(skill)
        name = listed(map(title, skill.skills), "or")
        if answer.ruling:
            return self._declared(name, skill.dc, answer).success
        if answer.total is None:
            self.say("Nobody tries to mitigate it.")
            return False
        total = answer.total + checks.total(skill.modifiers)
        face = answer.faces[0] if answer.faces else None
        own = checks.Modifier("Skill bonus" if face else "Skill total", answer.total - (face or 0))
        if answer.choice == "best" and skill.best:
            own = replace(skill.best, value=own.value)
        self._record(name, face, [own, *skill.modifiers], total, skill.dc, answer, success=total >= skill.dc)
        return total >= skill.dc

    def _ruled(self, question: Q) -> tuple[Q, Answer]:
        """Ask for a check, and take in each change that the GM makes to it first."""
        while (answer := self.table.ask(question, self.scope)).ruling and not answer.ruling.settles:
            kind, value, reason = answer.ruling.kind, answer.ruling.value, answer.ruling.reason
            if kind == "dc":
                self._say_of_dc(f"The GM sets the DC to {value}, from {question.dc}: {reason}")
                question = replace(question, dc=value)
            else:
                question = replace(question, modifiers=[*question.modifiers, checks.Modifier("GM:", value, reason)])
        return question, answer

    def _say_of_dc(self, text: str) -> None:
        """A DC may follow from a hidden ally's level, so the line is as secret as those before it."""
        if self.log:
            lines = self.log[-1].lines
            lines.append(Said(text, about=tuple(id for line in lines for id in line.about)))

    def _outcome(self, check: Check, answer: Answer) -> Result:
        if answer.ruling:
            return self._declared(check.check.capitalize(), check.dc, answer)
        face = answer.sum
        total = face + checks.total(check.modifiers)
        success = check.dc is None or total >= check.dc
        if self.log:
            self._record(check.check.capitalize(), face, check.modifiers, total, check.dc, answer, success=success)
        return Result(face, total, success, check.dc or 0)

    def _declared(self, name: str, dc: int | None, answer: Answer) -> Result:
        """No die is rolled, so nothing is a natural 1 or 20. A declared outcome is the narrowest there is."""
        ruling = answer.ruling
        assert ruling
        entered = ruling.kind == "total"
        total = ruling.value if entered else (dc or 0) - (ruling.kind == "failure")
        success = dc is None or total >= dc
        self.say("The GM {}: {}", "enters the total" if entered else f"declares a {ruling.kind}", ruling.reason)
        self._record(name, None, [], total if entered else None, dc, answer, success=success)
        return Result(0, total, success, dc or 0)

    def _record(
        self,
        name: str,
        face: int | None,
        modifiers: list[checks.Modifier],
        total: int | None,
        dc: int | None,
        answer: Answer,
        *,
        success: bool,
    ) -> None:
        if self.log:
            verdict = None if dc is None else success
            line = Checked(name, face, tuple(modifiers), total, dc, verdict, by=answer.by, typed=answer.typed)
            self.log[-1].lines.append(line)

    def _rerolls(self, check: Check, result: Result) -> bool:
        """A reroll is offered for a failure, a natural 1 that matters, or a low die where there is no DC."""
        if (
            result.success
            and not (check.fears_a_one and result.face == 1)
            and not (check.dc is None and result.face <= 10)
        ):
            return False
        turn = self.sheet.turn
        for holder, perk in self.sheet.perks(Reroll):
            if perk.check == check.check and (holder.id, perk.check) not in turn.rerolled:
                options = [
                    Option("no", "Keep the roll", "The reroll is saved for later this week", holder.id),
                    Option("yes", "Roll again", "The new roll stands", holder.id),
                ]
                prompt = f"{holder.name} allows one {title(perk.check)} reroll a week. Use it?"
                if self.choose(Choice("reroll", prompt, options, perk.check)) == "no":
                    return False
                turn.rerolled += ((holder.id, perk.check),)
                return True
        return False

    def pick(self, purpose: str, members: Sequence[C]) -> C:
        options = [Option(str(member.id), member.name, source=member.id) for member in members]
        chosen = self.pick_option(purpose, options)
        return next(member for member in members if str(member.id) == chosen)

    def pick_option(self, purpose: str, options: list[Option]) -> str:
        return self._settle(Pick(purpose, options), purpose)

    def choose(self, choice: Choice) -> str:
        return self._settle(choice, "Decided")

    def offer(self, topic: str, prompt: str, cost: int, yes: str, no: str, event: str = "") -> bool:
        """Let the group pay for something, if it can. True once it has paid."""
        options, barred = [Option("no", no)], ""
        try:
            require_gold(self.sheet, cost)
            options.append(Option("yes", f"Pay {Gold(cost)}", yes))
        except IllegalError as error:
            barred = f"{prompt} {error}"
            self.say(barred)
        paid = self.choose(Choice(topic, prompt, options, event, barred)) == "yes"
        if paid:
            self.pay(cost)
        return paid

    def _settle(self, question: Pick | Choice, label: str) -> str:
        answer = self.table.ask(question, self.scope)
        if self.log and len(question.options) > 1:
            option = next(option for option in question.options if option.id == answer.choice)
            about = (option.source,) if option.source else ()
            why = f" The GM picked: {answer.reason}" if answer.reason else ""
            line = Said(f"{label}: {option.label}.{why}", about=about, by=answer.by, typed=answer.typed)
            self.log[-1].lines.append(line)
        return answer.choice

    # The figures

    def set(self, figure: str, value: int) -> None:
        """Every change of a figure comes through here, to be held to its bounds and logged."""
        sheet = self.sheet
        before = getattr(sheet, figure)
        if value < 0:
            value = 0
        elif figure == "supporters":
            value = min(value, sheet.population)
        elif figure == "notoriety":
            value = min(value, MAX_NOTORIETY)
        elif figure == "treasury":
            value = min(value, MAX_TREASURY)
        if value == before:
            return
        setattr(sheet, figure, value)
        if self.log:
            self.log[-1].changes.append(Change(figure, before, value))
        if figure == "population":
            self.set("supporters", sheet.supporters)

    def change(self, figure: str, by: int) -> None:
        self.set(figure, getattr(self.sheet, figure) + by)

    def pay(self, cost: int) -> None:
        require_gold(self.sheet, cost)
        self.change("treasury", -cost)

    def doubled(self, supporters: int) -> int:
        """A gain or loss of supporters, as Week of Secrecy and Inquisition leave it."""
        if supporters and (effects := self.sheet.in_force("week_of_secrecy" if supporters > 0 else "inquisition")):
            self.say("{} doubles it.", effects[0])
            return supporters * 2
        return supporters

    def gain_supporters(self, dice: Dice, about: tuple[int, ...] = ()) -> None:
        self.change("supporters", self.doubled(max(self.roll(dice, "Supporters gained", good=True, about=about), 0)))

    def lose_supporters(self, dice: Dice) -> None:
        self.change("supporters", self.doubled(-self.roll(dice, "Supporters lost", good=False)))

    def lose_people(self, dice: Dice) -> None:
        lost = self.roll(dice, "Supporters and population lost", good=False)
        self.change("supporters", self.doubled(-lost))
        self.change("population", -lost)

    def gain_notoriety(self, dice: Dice) -> None:
        if self.sheet.turn.covert:
            self.say("Under the Covert Action, each notoriety die counts as 1.")
            self.change("notoriety", dice.count)
        else:
            self.change("notoriety", self.roll(dice, "Notoriety gained", good=False))

    def lose_notoriety(self, dice: Dice) -> None:
        self.change("notoriety", -self.roll(dice, "Notoriety lost", good=True))

    # The roster

    def set_status(self, member: C, status: str) -> None:
        self.sheet.put(member, status=status)
        self.say("{}: now {}.", member, status)

    def remove_team(self, team: Team, fate: str = "lost") -> None:
        self.sheet.remove(team)
        self.say("{}: {}.", team, fate)
        for effect in self.sheet.effects:
            if team.id in effect.teams:
                self.end(effect)

    def end(self, effect: Effect) -> None:
        self.sheet.remove(effect)
        self.say("{} ends.", effect)

    def end_event(self, event: str) -> None:
        for effect in self.sheet.effects:
            if effect.source == event:
                self.end(effect)
