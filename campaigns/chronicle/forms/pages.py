"""Searching the chronicle, and writing in it."""

from collections.abc import Mapping
from typing import Any

from campaigns.chronicle import journal, search
from campaigns.core.reader import CampaignReader
from campaigns.web import audiences
from campaigns.web.fields import NameField, SelectField, TextField
from campaigns.web.forms import Form


class SearchForm(Form):
    """A value that makes no sense is left out, as a link may be old."""

    def __init__(self, data: Any, reader: CampaignReader) -> None:
        super().__init__(data)
        self.teams = search.teams(reader)
        self.officers = {officer.id: officer.name for officer in reader.visible_sheet.officers}
        self.fields["q"] = NameField(required=False)
        self.fields["kind"] = SelectField(list(search.KINDS), none="Everything")
        self.fields["team"] = SelectField(self.teams, none="All teams")
        self.fields["officer"] = SelectField(self.officers, none="All officers")

    def query(self) -> search.Query:
        self.is_valid()
        data = self.cleaned_data
        return search.Query(data.get("q", ""), data.get("kind") or "", data.get("team"), data.get("officer"))


class JournalForm(Form):
    text = TextField(
        rows=10,
        most=journal.MAX_LENGTH,
        label="Note",
        audience=audiences.EVERYONE,
        help_text="Markdown works: **bold**, *italic*, lists, quotes and links.",
    )


class SummaryForm(Form):
    text = TextField(
        rows=8,
        most=journal.MAX_LENGTH,
        label="Story",
        required=False,
        audience=audiences.EVERYONE,
        help_text="Empty it to bring back Rookery’s own.",
    )

    def __init__(self, data: Any, summary: str, draft: str) -> None:
        """With a draft, the box opens on that, so that saving it is a change."""
        super().__init__(data, initial={"text": draft or summary})
        self.summary = summary

    def stored(self) -> Mapping[str, Any]:
        return {"text": self.summary}
