"""Requests for an Upkeep."""

from typing import Any

from campaigns.forms.base import Form
from campaigns.forms.fields import GoldField, NameField, SelectField
from campaigns.services.desk import Desk
from rebellion import describe
from rebellion.orders import Request
from rebellion.perks import Bonus
from rebellion.roster import CHECKS
from rebellion.sheet import Sheet


class TransferForm(Form):
    def __init__(self, data: Any, desk: Desk) -> None:
        super().__init__(data)
        self.fields["officer"] = SelectField({officer.id: officer.name for officer in desk.own_officers})
        self.fields["way"] = SelectField({"deposit": "Deposit", "withdraw": "Withdraw"}, label="Direction")
        self.fields["copper"] = GoldField(1, label="Amount, gp")
        self.fields["note"] = NameField(required=False)

    def result(self) -> Request:
        data = self.cleaned_data
        copper = -data["copper"] if data["way"] == "withdraw" else data["copper"]
        return Request("transfers", data["officer"], copper=copper, note=data["note"])


def movable_bonuses(sheet: Sheet) -> dict[str, str]:
    return {
        f"{holder.id}:{place}": f"{holder.name}: {describe.perk_text(sheet, perk)}"
        for holder in sheet.officers + sheet.allies + sheet.teams
        for place, perk in enumerate(holder.perks)
        if isinstance(perk, Bonus) and perk.movable
    }


class MoveForm(Form):
    def __init__(self, data: Any, desk: Desk) -> None:
        super().__init__(data)
        self.fields["bonus"] = SelectField(movable_bonuses(desk.sheet))
        self.fields["check"] = SelectField(CHECKS, label="Move it to")

    def result(self) -> Request:
        holder, place = map(int, self.cleaned_data["bonus"].split(":"))
        return Request("move", holder, perk=place, check=self.cleaned_data["check"])
