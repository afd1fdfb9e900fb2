"""The form that confirms the deletion of an account."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest

from campaigns.accounts.forms.logins import OwnPasswordField
from campaigns.accounts.rename_and_delete import CAMPAIGNS_CHANGED
from campaigns.web.forms import ShownForm


class DeleteAccountForm(ShownForm):
    def __init__(self, data: Any, request: HttpRequest, with_campaigns: Iterable[int]) -> None:
        """It asks for the password of the one who deletes: the account itself, or the site's owner."""
        super().__init__(data, " ".join(map(str, with_campaigns)), CAMPAIGNS_CHANGED)
        self.fields["password"] = OwnPasswordField(request)
