"""A list of forms of one kind, to which rows are added and from which they are removed."""

import re

from django import forms
from django.http import QueryDict

from campaigns.web.forms import Form
from rebellion.sheet.state import Sheet

MAX_ROWS = 25  # with every list full, the page still sends fewer than Django's 1,000 fields


class Row(Form):
    noun: str
    rare: tuple[str, ...] = ()  # the fields that are folded away

    def add_to_sheet(self, sheet: Sheet) -> None:
        """Put what was typed on the sheet, or raise IllegalError."""
        raise NotImplementedError

    def filled(self) -> list[str]:
        return [name for name in self.changed_data if str(self[name].data or "").strip()] if self.is_bound else []

    def common_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.rare]

    def rare_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.rare]

    def rare_in_use(self) -> bool:
        return any(name in self.errors or name in self.filled() for name in self.rare)


class Rows:
    """Each row sends its prefix under the list's name. Unlike a formset's count, that allows gaps."""

    def __init__(self, name: str, row: type[Row], data: QueryDict | None, blank: int) -> None:
        self.name, self.row, self.most = name, row, MAX_ROWS
        self.edited = False
        if data is None:
            self.forms = [row(prefix=f"{name}-{number}") for number in range(blank)]
            return
        sent = [prefix for prefix in data.getlist(name) if re.fullmatch(rf"{name}-[0-9]{{1,6}}", prefix)]
        self.forms = [self._read(prefix, data) for prefix in dict.fromkeys(sent) if prefix != data.get("remove_row")]
        self.edited = data.get("add") == name or data.get("remove_row") in sent
        if data.get("add") == name:
            self.forms.append(row(prefix=f"{name}-{self.next_number()}"))
        del self.forms[MAX_ROWS:]

    def next_number(self) -> int:
        return max((int(str(form.prefix).rpartition("-")[2]) + 1 for form in self.forms), default=0)

    def filled(self) -> list[Row]:
        return [form for form in self.forms if form.is_bound]

    def pattern(self) -> Row:
        """The row that the browser copies."""
        return self.row(prefix=f"{self.name}-__number__")

    def _read(self, prefix: str, data: QueryDict) -> Row:
        form = self.row(data, prefix=prefix)
        return form if form.filled() else self.row(prefix=prefix)
