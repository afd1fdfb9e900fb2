"""A field's value as one string, so that what a form opened with, what it sent and what is stored can be compared."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms

from campaigns.web.line_merge import Clash


class Conflict(NamedTuple):
    """A field that two people changed."""

    mine: str  # in words
    theirs: str  # in words
    offered: str  # what its box now holds
    versions: dict[str, str]  # what each of the other choices saves
    clashes: Sequence[Clash] = ()  # of a long text


def as_text(field: forms.Field, value: Any) -> str:
    if isinstance(field, forms.BooleanField):
        return str(bool(value))
    if isinstance(field, forms.MultipleChoiceField):
        return " ".join(sorted(map(str, value or ())))
    return "" if value is None else str(field.prepare_value(value))


def as_data(field: forms.Field, text: str) -> list[str]:
    """What a browser sends for that value."""
    if isinstance(field, forms.BooleanField):
        return ["on"] if text == "True" else [""]
    return text.split() if isinstance(field, forms.MultipleChoiceField) else [text]


def same(field: forms.Field, one: str, other: str) -> bool:
    """Two spellings of one value, such as "1,200" and "1200", are the same."""
    if one == other or isinstance(field, forms.MultipleChoiceField):
        return one == other
    try:
        return bool(field.to_python(one) == field.to_python(other))
    except forms.ValidationError:
        return False


def in_words(field: forms.Field, text: str) -> str:
    if isinstance(field, forms.BooleanField):
        return "Ticked" if text == "True" else "Not ticked"
    if isinstance(field, forms.ChoiceField):
        labels = {str(key): str(label) for key, label in field.widget.choices}
        text = ", ".join(labels.get(key, key) for key in as_data(field, text))
    return text or "Nothing"
