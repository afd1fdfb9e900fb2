"""The form for an action of the GM's own, apart from its changes."""

from typing import Any

from django import forms
from msgspec.structs import asdict, replace

from campaigns.house_rules.forms.rules import growth_field
from campaigns.web import audiences
from campaigns.web.fields import GoldField, NameField, SelectField, TextField, WholeField
from campaigns.web.forms import Form
from rebellion.errors import IllegalError
from rebellion.sheet.bounds import DC, USES
from rebellion.sheet.custom_actions import TEAM_KINDS, CustomAction
from rebellion.sheet.roster import CHECKS
from rebellion.words import title

_TAKERS = {"anyone": "Anyone: it needs no team", "teams": "Any team", "kinds": "Certain kinds of team"}


class CustomActionForm(Form):
    name = NameField()
    takers = SelectField(_TAKERS, label="Who can take it")
    kinds = forms.MultipleChoiceField(
        choices=[(kind, title(kind)) for kind in TEAM_KINDS],
        widget=forms.CheckboxSelectMultiple,
        required=False,
        label="Kinds of team",
        help_text="A team keeps the action when it is upgraded.",
    )
    text = TextField(required=False, audience=audiences.EVERYONE)
    cost = GoldField(label="Cost, gp", required=False, width="half")
    uses = WholeField(
        *USES, label="Uses a week", required=False, width="half", help_text="Empty is no limit, 0 is off."
    )
    check = SelectField(CHECKS, "None: it always succeeds")
    dc = WholeField(*DC, label="DC", required=False)
    dc_growth = growth_field()

    def __init__(self, data: Any, own: CustomAction | None) -> None:
        initial = None
        if own:
            takers = "kinds" if own.kinds else "teams" if own.needs_team else "anyone"
            initial = asdict(own) | {"takers": takers, "kinds": list(own.kinds), "cost": own.cost or None}
        super().__init__(data, initial=initial)
        self.own = own or CustomAction("")

    def result(self) -> CustomAction:
        data = self.cleaned_data
        if data["takers"] == "kinds" and not data["kinds"]:
            raise IllegalError("Tick at least one kind of team.", "kinds")
        return replace(
            self.own,
            name=data["name"],
            text=data["text"],
            needs_team=data["takers"] != "anyone",
            kinds=tuple(kind for kind in TEAM_KINDS if data["takers"] == "kinds" and kind in data["kinds"]),
            cost=data["cost"] or 0,
            uses=data["uses"],
            check=data["check"] or "",
            dc=data["dc"],
            dc_growth=data["dc_growth"] or "",
        )
