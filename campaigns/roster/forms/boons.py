"""The choice that a rank boon asks for."""

from typing import Any

from django import forms

from campaigns.web import audiences
from campaigns.web.fields import NameField, SelectField
from campaigns.web.forms import Form
from rebellion.sheet.ranks import Rank


class BoonForm(Form):
    def __init__(self, *args: Any, rank: Rank, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if rank.feats:
            self.fields["choice"] = SelectField(
                {feat: feat for feat in rank.feats},
                label=rank.choice,
                widget=forms.RadioSelect,
                error_messages={"required": "Choose a feat."},
            )
        elif rank.choice:
            self.fields["choice"] = NameField(
                label=f"{rank.choice} chosen", required=False, audience=audiences.EVERYONE
            )

    def result(self) -> str:
        return str(self.cleaned_data.get("choice", ""))
