"""The GM's note."""

from campaigns.web import audiences
from campaigns.web.fields import TextField
from campaigns.web.forms import Form


class NoteForm(Form):
    text = TextField(
        label="Note", rows=6, required=False, audience=audiences.GM_ONLY, help_text="Empty it to remove it."
    )
