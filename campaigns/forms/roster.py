"""Small forms that change the sheet."""

from typing import Any

from campaigns.forms.base import Form
from campaigns.forms.fields import GoldField, SelectField, TextField, WholeField
from campaigns.forms.members import OfficerForm
from campaigns.services import roster
from campaigns.services.desk import Desk
from rebellion.gold import Gold
from rebellion.limits import MAX_PEOPLE
from rebellion.roster import CHECKS, OFFICER_STATUSES, Officer, Team
from rebellion.sheet import FIGURES, Sheet
from rebellion.words import signed, title


class SeatedOfficerForm(OfficerForm):
    """An officer of a running campaign, with only the fields that this member may change."""

    def __init__(self, data: Any, desk: Desk, officer: Officer | None) -> None:
        super().__init__(data, member=officer)
        if desk.is_gm:
            players = {member.user_id: member.user.username for member in desk.members}
            self.fields["player"] = SelectField(players, none="Nobody")
            self.fields["status"] = SelectField(OFFICER_STATUSES)
            self.initial["player"] = desk.officer_rows[officer.id].player_id if officer else None
        else:
            del self.fields["npc"]
        if officer and not roster.may_set_role(desk, officer) and not (data and "role" in data):
            del self.fields["role"]
        self.track_changes()


class ManagerForm(Form):
    def __init__(self, data: Any, sheet: Sheet, team: Team) -> None:
        super().__init__(data, initial={"manager": team.manager})
        labels = {
            officer.id: f"{officer.name}: {signed(officer.charisma_bonus)}, "
            f"manages {len(sheet.managed_by(officer))} of {officer.team_limit}"
            for officer in sheet.officers
        }
        self.fields["manager"] = SelectField(labels, none="No manager")


class FocusForm(Form):
    focus = SelectField(CHECKS, help_text="The focus check grows faster with rank than the other two.")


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
    text = TextField(label="Answer", rows=4, required=False, help_text="It goes into the log, where everyone reads it.")
