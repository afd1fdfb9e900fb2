"""An effect of the GM's own, or one that an event or an action leaves."""

from typing import Any

from django import forms
from msgspec.structs import asdict

from campaigns.roster.forms.entries import RosterEntryForm, district_field
from campaigns.web.fields import NameField, SelectField, TickField, WholeField
from rebellion.edits import effect_edits
from rebellion.engine import secrecy
from rebellion.events import EVENTS
from rebellion.sheet.city import SETTLEMENT
from rebellion.sheet.effects import CUSTOM, Effect
from rebellion.sheet.limits import BOUNDS, MAX_WEEK
from rebellion.sheet.state import Sheet
from rebellion.words import title

_TARGETS = {"all": "All three checks", "actions": "The checks of actions"} | {
    name: f"The city’s {name}" for name in SETTLEMENT
}
_MOST = BOUNDS["danger"][1]


def target_field() -> SelectField:
    targets = {to: _TARGETS.get(to) or title(to) for to in effect_edits.TARGETS}
    return SelectField(targets, none="Nothing but its perks", label="What it changes")


def value_field(label: str) -> WholeField:
    return WholeField(-_MOST, _MOST, label=label, required=False)


class EffectForm(RosterEntryForm):
    """It has only the fields that mean something for this effect. With none, it builds a custom one."""

    blank = Effect(0, CUSTOM, "", 0, 0)

    def __init__(self, data: Any, sheet: Sheet, effect: Effect | None) -> None:
        effect = effect or effect_edits.with_duration(self.blank, sheet.week, 1)
        super().__init__(data, roster_entry=effect)
        self._add_what(sheet, effect)
        self._add_when(sheet, effect)
        if not effect.id and secrecy.can_hide(effect):
            self.fields["hidden"] = TickField("Hidden: players see nothing of it until you reveal it")

    def _add_what(self, sheet: Sheet, effect: Effect) -> None:
        fields, event = self.fields, EVENTS.get(effect.source)
        if effect.is_custom:
            fields["name"] = NameField()
            fields["name"].width = ""  # type: ignore[attr-defined]
            fields["to"] = target_field()
        elif event and effect_edits.names_modifier(event):
            fields["to"] = SelectField(SETTLEMENT, label="Settlement modifier")
        if "to" in fields or effect.to:
            label = "By how much" if "to" in fields else f"Change to {_TARGETS.get(effect.to, effect.to).lower()}"
            fields["value"] = value_field(label)
        if effect.place:
            fields["place"] = NameField()
            fields["district"] = district_field(sheet)
        if event and effect_edits.names_teams(event):
            fields["teams"] = forms.TypedMultipleChoiceField(
                label="The two rivals",
                choices=[(team.id, team.name) for team in sheet.teams],
                coerce=int,
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
        if event and event.skills:
            fields["mitigated"] = TickField("Mitigated", help_text=f"{event.relief}.")

    def _add_when(self, sheet: Sheet, effect: Effect) -> None:
        starts = {effect.first_week: f"Week {effect.first_week}", sheet.week: "This week", sheet.week + 1: "Next week"}
        spans = {"week": "For a week", "weeks": "For several weeks"}
        if effect_edits.can_persist(effect):
            spans["open"] = "Until it is ended"
        self.fields["first_week"] = SelectField(starts, label="From")
        self.fields["span"] = SelectField(spans, label="How long")
        self.fields["weeks"] = WholeField(
            1, MAX_WEEK, label="How many weeks", required=False, help_text="The week that it starts in is the first."
        )

    def initial_from(self, roster_entry: Any) -> dict[str, Any]:
        weeks = effect_edits.weeks_of(roster_entry)
        span = {None: "open", 1: "week"}.get(weeks, "weeks")
        own = {"span": span, "weeks": weeks, "teams": list(roster_entry.teams), "value": roster_entry.value or None}
        return asdict(roster_entry) | own

    def clean_teams(self) -> tuple[int, ...]:
        return tuple(self.cleaned_data["teams"])

    def clean(self) -> None:
        if self.cleaned_data.get("span") == "weeks" and self.cleaned_data.get("weeks", 1) is None:
            self.add_error("weeks", "Say how many weeks.")

    def result(self) -> Any:
        effect, values = super().result(), self.cleaned_data
        weeks = {"week": 1, "open": None}.get(values["span"], values["weeks"])
        return effect_edits.with_duration(effect, effect.first_week, weeks)
