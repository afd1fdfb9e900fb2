"""Commenting on an event, and choosing its passage."""

from typing import Any

from django import forms

from campaigns.chronicle.stories import PassageChoice
from campaigns.web.fields import SelectField, TextField
from campaigns.web.forms import Form

_AUDIENCE = "Everyone who can see the event reads it."


class EventCommentForm(Form):
    text = TextField(label="Comment", rows=3, audience=_AUDIENCE)


class PassageForm(Form):
    def __init__(self, data: Any, choice: PassageChoice) -> None:
        super().__init__(data, initial={"number": choice.number, "text": choice.own_text})
        number = SelectField(dict(enumerate(choice.passages)), label="Passage", widget=forms.RadioSelect)
        number.width = ""
        self.fields["number"] = number
        self.fields["text"] = TextField(
            rows=4,
            label="Or write your own",
            required=False,
            audience=_AUDIENCE,
            help_text="Empty it to use the passage chosen above.",
        )
