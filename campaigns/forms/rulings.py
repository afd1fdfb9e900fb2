"""The GM's word, and the table's customs."""

from typing import Any

from django import forms
from msgspec.structs import asdict

from campaigns.forms.answers import DiceField
from campaigns.forms.base import Form
from campaigns.forms.fields import GoldField, SelectField, TextField, TickField, WholeField
from campaigns.services.desk import Desk
from rebellion.dice import D20, D100
from rebellion.events import EVENTS
from rebellion.gold import Gold
from rebellion.limits import MAX_DC, MAX_PEOPLE
from rebellion.questions import Answer, Check, Pick, Ruling, Skill
from rebellion.roster import CHECKS
from rebellion.sheet import FIGURES, Sheet, StandingAnswers
from rebellion.standing_answers import TOPICS
from rebellion.words import title

_KINDS = {
    "modifier": "Add a one-off modifier",
    "dc": "Change the DC",
    "total": "Enter a total in its place",
    "success": "Declare a success",
    "failure": "Declare a failure",
}
_NUMBERED = ("modifier", "dc", "total")


class ReasonForm(Form):
    """`ticket` names what the GM saw on opening it."""

    ticket = forms.CharField(max_length=200, widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, ticket: str = "") -> None:
        super().__init__(data, initial={"ticket": ticket})
        self.add_fields()
        self.fields["reason"] = TextField(rows=1, help_text="It goes into the log.")

    def add_fields(self) -> None:
        """Those that come before the reason."""


class RulingForm(ReasonForm):
    def __init__(self, data: Any, ticket: str, question: Check | Skill) -> None:
        self.question = question
        super().__init__(data, ticket)

    def add_fields(self) -> None:
        kinds = {kind: label for kind, label in _KINDS.items() if Ruling(kind, 0, "").suits(self.question.dc)}
        self.fields["kind"] = SelectField(kinds, label="Ruling")
        self.fields["value"] = WholeField(-MAX_DC, MAX_DC, label="Number", required=False)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("kind") in _NUMBERED and data.get("value", 0) is None:
            self.add_error("value", "This ruling needs its number.")

    def answer(self) -> Answer:
        data = self.cleaned_data
        return Answer(ruling=Ruling(data["kind"], data["value"] or 0, data["reason"]), typed=True)


class PickForm(ReasonForm):
    def __init__(self, data: Any, ticket: str, question: Pick) -> None:
        self.question = question
        super().__init__(data, ticket)

    def add_fields(self) -> None:
        options = {option.id: option.label for option in self.question.options}
        self.fields["choice"] = SelectField(options, label=self.question.purpose)

    def answer(self) -> Answer:
        return Answer(choice=self.cleaned_data["choice"], typed=True, reason=self.cleaned_data["reason"])


class EventForm(ReasonForm):
    def add_fields(self) -> None:
        self.fields["event"] = SelectField({id: event.name for id, event in EVENTS.items()})


class CalledCheckForm(ReasonForm):
    def add_fields(self) -> None:
        checks = {"notoriety": "Notoriety check (d100)"} | {check: f"{check.capitalize()} (d20)" for check in CHECKS}
        self.fields["check"] = SelectField(checks)
        self.fields["dc"] = WholeField(0, MAX_DC, label="DC, if any", required=False)
        die = DiceField(D100 if self.data.get("check") == "notoriety" else D20, required=False)
        die.label, die.help_text = "Die from the table", "Leave it empty to roll here."
        self.fields["dice"] = die
        self.fields["secret"] = TickField("For the GM’s eyes only")


class NoteForm(Form):
    text = TextField(label="Note", rows=6, required=False, help_text="Only GMs see it. Empty it to remove it.")


class CustomsForm(Form):
    players_roll = TickField("Each order is rolled by the player who queued it")
    always_screen = TickField("Every Event phase is rolled behind the screen")


class StandingForm(Form):
    def __init__(self, data: Any, answers: StandingAnswers) -> None:
        super().__init__(data, initial=asdict(answers))
        for topic, (label, choices, _) in TOPICS.items():
            self.fields[topic] = SelectField(choices, none="Ask each time", label=label)

    def result(self) -> StandingAnswers:
        return StandingAnswers(**{topic: answer or "" for topic, answer in self.cleaned_data.items()})


class AdjustForm(Form):
    def __init__(self, data: Any, sheet: Sheet) -> None:
        super().__init__(data)
        now = {f: Gold(sheet.treasury) if f == "treasury" else f"{getattr(sheet, f):,}" for f in FIGURES}
        self.fields["figure"] = SelectField({figure: f"{title(figure)} (now {now[figure]})" for figure in FIGURES})
        self.fields["how"] = SelectField({"by": "Change it by", "to": "Set it to"})
        self.fields["value"] = (
            GoldField(-GoldField().most, label="Amount")
            if data and data.get("figure") == "treasury"
            else WholeField(-MAX_PEOPLE, MAX_PEOPLE, label="Amount")
        )
        self.fields["reason"] = TextField(help_text="It goes into the log, where everyone reads it.")


class TodoForm(Form):
    text = TextField(label="Answer", rows=4, required=False, help_text="It goes into the log.")
    for_gm = TickField("Keep the answer from the players")


class HandForm(Form):
    ticket = forms.CharField(max_length=200, widget=forms.HiddenInput)

    def __init__(self, data: Any, desk: Desk, ticket: str, player: int | None) -> None:
        super().__init__(data, initial={"ticket": ticket, "player": player})
        self.fields["player"] = SelectField({m.user_id: m.user.username for m in desk.members if not m.is_gm})
