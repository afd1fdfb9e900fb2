"""The form in which a GM says who the authors of an imported campaign are."""

from django.http import QueryDict

from campaigns.core.reader import CampaignReader
from campaigns.web.fields import SelectField
from campaigns.web.forms import Form
from rebellion.words import counted, listed

MAX_SHOWN = 200  # Django takes 1,000 values from a form, and each field sends two


class AuthorsForm(Form):
    def __init__(self, data: QueryDict | None, reader: CampaignReader) -> None:
        self.authors = {
            f"author_{row.pk}": row for row in reader.full_state.campaign.imported_authors.all()[:MAX_SHOWN]
        }
        super().__init__(data, initial={key: row.membership_id for key, row in self.authors.items()})
        members = {membership.pk: membership.name for membership in reader.memberships}
        for key, row in self.authors.items():
            written = {"journal note": row.notes, "order": row.orders, "request": row.requests}
            self.fields[key] = SelectField(
                members,
                "Nobody",
                label=row.name,
                help_text=f"Wrote {listed(counted(len(keys), noun) for noun, keys in written.items() if keys)}.",
            )

    def chosen(self) -> dict[int, int | None]:
        return {row.pk: self.cleaned_data[key] for key, row in self.authors.items()}
