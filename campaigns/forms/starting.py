"""What every way of starting a campaign asks."""

from hashlib import sha256
from typing import Any

from django import forms
from django.http import QueryDict
from msgspec.structs import replace

from campaigns.forms.base import Form
from campaigns.forms.fields import NameField, SelectField, WholeField
from rebellion.limits import Breach
from rebellion.options import MAX_USES, OPTION_TEXT, PRESET_TEXT, PRESETS, Options
from rebellion.roster import CHECKS
from rebellion.sheet import Sheet

FRESH = Sheet(CHECKS[0])


class NewCampaignForm(Form):
    name = NameField(label="Name of the rebellion", initial=FRESH.name)
    focus = SelectField(
        CHECKS,
        widget=forms.RadioSelect,
        help_text="The focus check grows faster with rank than the other two.",
        error_messages={"required": "Choose a focus."},
    )
    preset = SelectField(PRESET_TEXT, label="Rules", widget=forms.RadioSelect, initial="quick")

    def result(self) -> Sheet:
        values = self.cleaned_data
        return Sheet(values["focus"], values["name"], PRESETS[values["preset"]])


class OptionsForm(Form):
    """Departures from a preset."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for key, label in OPTION_TEXT.items():
            if isinstance(getattr(Options(), key), bool):
                self.fields[key] = SelectField({True: "On", False: "Off"}, none="As the preset", label=label)
            else:
                self.fields[key] = WholeField(0, MAX_USES, label=label, required=False)
                self.fields[key].widget.attrs["placeholder"] = "As the preset"

    def result(self, preset: Options) -> Options:
        return replace(preset, **{key: value for key, value in self.cleaned_data.items() if value is not None})


class Drift:
    """The rules that a sheet breaks. The GM keeps them by sending back their `mark`, which fits no others."""

    def __init__(self, breaches: list[Breach], data: QueryDict) -> None:
        self.breaches = breaches
        self.mark = sha256(ascii(breaches).encode()).hexdigest()[:16]
        self.kept = not breaches or data.get("keep") == self.mark
