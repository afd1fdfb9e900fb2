"""The rules that a campaign plays by."""

from typing import NamedTuple

from rebellion.options import OPTION_TEXT, PRESETS, Options


class Setting(NamedTuple):
    text: str
    value: str
    on: bool
    changed: bool  # from the preset


def in_force(options: Options, preset: str) -> list[Setting]:
    settings = []
    for key, text in OPTION_TEXT.items():
        value = getattr(options, key)
        shown = ("On" if value else "Off") if isinstance(value, bool) else str(value)
        settings.append(Setting(text, shown, value is not False, value != getattr(PRESETS[preset], key)))
    return settings
