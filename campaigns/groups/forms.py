"""Leaving and deleting a campaign."""

from typing import Any

from campaigns.core.reader import CampaignReader
from campaigns.groups.services import is_last_gm
from campaigns.web.fields import NameField, SelectField
from campaigns.web.forms import Form


class LeaveForm(Form):
    def __init__(self, data: Any, reader: CampaignReader) -> None:
        super().__init__(data)
        others = {each.pk: each.name for each in reader.memberships if each.pk != reader.membership.pk}
        if others and is_last_gm(reader, reader.membership.pk):
            self.fields["successor"] = SelectField(
                others, none="Choose a member", label="The new GM", help_text="They will see all the GM’s secrets."
            )
            self.fields["successor"].required = True


class DeleteForm(Form):
    name = NameField(label="The campaign’s name")
