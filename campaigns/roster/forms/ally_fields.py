"""What every form that adds an ally asks: whether the players know of them, and their level."""

from django import forms

from campaigns.web.fields import SelectField, WholeField
from rebellion.sheet.limits import MAX_LEVEL
from rebellion.sheet.roster import Ally
from rebellion.story.published import known_level, published_as

LEVEL_NEEDED = "Enter this ally’s level from your book."


def ally_hidden_field(name: str = "this ally") -> SelectField:
    """Its value is `Ally.hidden`. It has no default, since either answer can be wrong without anyone noticing."""
    return SelectField(
        {False: "Yes: show them on the roster", True: "No: hide them until I reveal them"},
        label=f"Do the players know of {name}?",
        widget=forms.RadioSelect,
        help_text="A hidden ally’s bonuses count, but players cannot see them, so their sums will look wrong.",
        error_messages={"required": f"Say whether the players know of {name}."},
    )


def ally_level_field(name: str, label: str = "Level") -> WholeField:
    """For a ready-made ally. It starts at the level from the books, and is blank if that is not known."""
    level = known_level(name)
    return WholeField(
        0,
        MAX_LEVEL,
        label=label,
        initial=level,
        width="half",
        help_text="Look it up in your book. It sets the DC of Ally in Peril." if level is None else "",
        error_messages={"required": LEVEL_NEEDED},
    )


def typed_ally_level_field() -> WholeField:
    """For an ally whose name is typed in the same form. The form's `clean` must call `fill_level`."""
    help_text = "It sets the DC of Ally in Peril. Left blank, it is taken from the books, or is 1 for your own ally."
    return WholeField(0, MAX_LEVEL, required=False, width="half", help_text=help_text)


def fill_level(form: forms.BaseForm) -> None:
    """Fill in a blank level from the ally's `name`. It is refused for a published ally whose level is not known."""
    values = form.cleaned_data
    if "level" not in values or values["level"] is not None:
        return
    ally = Ally(0, values.get("name", ""))
    values["level"] = known_level(ally.name) if published_as(ally) else ally.level
    if values["level"] is None:
        form.add_error("level", LEVEL_NEEDED)
