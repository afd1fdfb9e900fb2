"""The rows in which a game under way is entered. They refer to each other by name, since none has an id yet."""

from typing import Any

from django import forms

from campaigns.roster.forms.entries import CacheForm, NewAllyForm, OfficerForm, TeamForm
from campaigns.setup.forms.rows import MAX_ROWS, Row
from campaigns.web.fields import NameField, SelectField, TickField, WholeField
from campaigns.web.forms import Form
from rebellion.actions import ACTIONS
from rebellion.errors import IllegalError, MalformedError
from rebellion.events import EVENTS
from rebellion.gamefile.effects import read_effect
from rebellion.gamefile.nodes import Node, ally_is_no_officer, named, nearest
from rebellion.sheet import limits
from rebellion.sheet.city import SETTLEMENT
from rebellion.sheet.roster import OFFICER_STATUSES, ROLES, Holder, Prisoner, Team
from rebellion.sheet.state import Sheet
from rebellion.story.published import as_published
from rebellion.words import explained, quoted, to_id


class MentionField(NameField):
    """The name of a row of another list. The browser suggests those typed so far."""

    def __init__(self, among: str, label: str) -> None:
        super().__init__(label=label, required=False)
        self.widget.attrs["list"] = f"{among}-names"


def _id_named_in(row: Form, field: str, entries: tuple[Holder, ...]) -> int | None:
    name = row.cleaned_data[field]
    if not name:
        return None
    if entry := named(entries, name):
        return entry.id
    raise IllegalError(f"{quoted(name)} is not on the sheet.{nearest(name, [m.name for m in entries])}", field)


def _manager_named_in(form: Form, field: str, sheet: Sheet) -> int | None:
    if fault := ally_is_no_officer(sheet, form.cleaned_data[field], "manages a team"):
        raise IllegalError(fault, field)
    return _id_named_in(form, field, sheet.officers)


def _add_entry(sheet: Sheet, entry: Any, **changes: Any) -> None:
    limits.require_free_name(sheet.all(type(entry)), entry.name)
    sheet.put(entry, id=sheet.new_id(), **changes)


class OfficerRow(OfficerForm, Row):
    noun = "an officer"
    rare = ("status", "leadership", "natural_leader", "npc")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["role"] = SelectField(explained(ROLES), none="No role")  # radio buttons would fill the row
        self.fields["status"] = SelectField(OFFICER_STATUSES)

    def add_to_sheet(self, sheet: Sheet) -> None:
        _add_entry(sheet, self.result())


class TeamRow(TeamForm, Row):
    noun = "a team"
    rare = ("status", "bonus_team")
    field_order = ["name", "kind", "managed_by"]
    managed_by = MentionField("officers", "Manager")

    def add_to_sheet(self, sheet: Sheet) -> None:
        _add_entry(sheet, as_published(self.result()), manager=_manager_named_in(self, "managed_by", sheet))


class ManagersForm(Form):
    """For the teams that the story has added."""

    def __init__(self, data: Any, teams: tuple[Team, ...]) -> None:
        super().__init__(data, prefix="manager")
        self.teams = {to_id(team.name): team for team in teams}
        for key, team in self.teams.items():
            self.fields[key] = MentionField("officers", f"{team.name}: manager")

    def add_to_sheet(self, sheet: Sheet) -> None:
        for key, team in self.teams.items():
            sheet.put(team, manager=_manager_named_in(self, key, sheet))


class AllyRow(NewAllyForm, Row):
    noun = "an ally"

    def add_to_sheet(self, sheet: Sheet) -> None:
        _add_entry(sheet, as_published(self.result()))


class CacheRow(CacheForm, Row):
    noun = "a cache"

    def add_to_sheet(self, sheet: Sheet) -> None:
        sheet.put(self.result(), id=sheet.new_id())


class PrisonerRow(Row):
    noun = "a prisoner"
    count = WholeField(1, limits.MAX_MEMBERS // MAX_ROWS, label="Traitors held")
    team = MentionField("teams", "The team they betrayed, if it remains")

    def add_to_sheet(self, sheet: Sheet) -> None:
        team = _id_named_in(self, "team", sheet.teams)
        for _ in range(self.cleaned_data["count"]):
            sheet.put(Prisoner(sheet.new_id(), team))


_ACTION_DETAILS = {
    "activate_safe_house": ["place"],
    "covert_action": ["place"],
    "reduce_danger": ["value"],
    "urban_influence": ["modifier", "value"],
}


def _detail_fields(source: str) -> list[str]:
    """The fields that mean something for this event or action."""
    if source not in EVENTS:
        return _ACTION_DETAILS.get(source, [])
    event = EVENTS[source]
    asked = {
        "persistent": event.can_persist,
        "mitigated": event.skills,
        "modifier": event.value and not event.to,
        "teams": source == "rivalry",
    }
    return [field for field, wanted in asked.items() if wanted]


class SourceSelect(forms.Select):
    """Each option names its details, so that the stylesheet can hide the others."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-details"] = " ".join(_detail_fields(value))
        return option


class EffectRow(Row):
    """Read as a game file's effect, so that the two agree on what can be in force."""

    noun = "an effect"
    source = SelectField(
        {id: event.name for id, event in EVENTS.items() if event.lasts}
        | {id: f"{action.name}, taken last week" for id, action in ACTIONS.items() if action.leaves_effect},
        none="None",
        label="Event or action",
        widget=SourceSelect,
    )
    modifier = SelectField(SETTLEMENT, none="Choose one", label="Settlement modifier")
    value = WholeField(-limits.BOUNDS["danger"][1], limits.BOUNDS["danger"][1], label="Change, + or −", required=False)
    place = NameField(required=False)
    teams = MentionField("teams", "One rival team")
    other_teams = MentionField("teams", "The other")
    persistent = TickField("Persistent")
    mitigated = TickField("Mitigated")

    def filled(self) -> list[str]:
        # With no source, the other fields are hidden and cannot be cleared, so ignore them.
        return super().filled() if self["source"].data else []

    def add_to_sheet(self, sheet: Sheet) -> None:
        values = self.cleaned_data
        source = values["source"]
        if "teams" in _detail_fields(source):
            for field in ("teams", "other_teams"):
                _id_named_in(self, field, sheet.teams)
        values = values | {"teams": [name for name in (values["teams"], values["other_teams"]) if name]}
        written = {"event" if source in EVENTS else "action": source} | {
            key: values[key] for key in _detail_fields(source)
        }
        try:
            sheet.put(read_effect(Node(written, ""), sheet))
        except MalformedError as error:
            key, _, message = str(error).partition(": ")
            raise IllegalError(message, key if key in self.fields else "source") from None
