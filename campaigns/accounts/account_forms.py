"""The form that confirms the deletion of an account."""

from collections.abc import Iterable

from django.http import HttpRequest

from campaigns.accounts.forms import OwnPasswordField
from campaigns.accounts.rename_and_delete import CAMPAIGNS_CHANGED
from campaigns.web.forms import ShownForm
from campaigns.web.responses import posted


class DeleteAccountForm(ShownForm):
    def __init__(self, request: HttpRequest, with_campaigns: Iterable[int]) -> None:
        """It asks for the password of the one who deletes: the account itself, or the site's owner."""
        super().__init__(posted(request), " ".join(map(str, with_campaigns)), CAMPAIGNS_CHANGED)
        self.fields["password"] = OwnPasswordField(request)
