"""An account's own page, and the pages that rename and delete it."""

from typing import Any

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.accounts.forms.deletion import DeleteAccountForm
from campaigns.accounts.forms.logins import NameForm, PasswordForm
from campaigns.accounts.rename_and_delete import delete_account, rename_account, sole_gm_campaigns
from campaigns.accounts.services import end_sessions, store_password
from campaigns.accounts.views.second_press import LoginFormView
from campaigns.backups import storage
from campaigns.models import User
from campaigns.notifications import selectors as notices
from campaigns.web import cookies
from campaigns.web.responses import Done
from campaigns.web.views import FormView, SlowFormView


class Account(LoginFormView):
    who = "account"
    form_class = PasswordForm
    template_name = "accounts/account.html"
    title = "Your account"

    @staticmethod
    def credentials(request: HttpRequest, **kwargs: Any) -> tuple[str, str]:
        return request.user.get_username() or request.POST.get("username", ""), request.POST.get("new_password1", "")

    def load(self) -> None:
        self.form_kwargs = {"request": self.request}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        memberships = self.user.memberships.filter(campaign__deleted=None).order_by("-pk")
        return super().get_context_data(
            backups=storage.status_for(self.user),
            notices=notices.settings_of(self.user),
            mail_failure=notices.mail_failure_for(self.user),
            campaigns=list(memberships.values_list("campaign", "campaign__name", "is_gm")),
            **kwargs,
        )

    def form_valid(self, form: PasswordForm) -> HttpResponse:
        # First, to avoid a deadlock: another device's write locks its session, and may wait for the account.
        end_sessions(self.user, but=self.request.session.session_key)
        store_password(self.user, form.password_hash)
        auth.update_session_auth_hash(self.request, self.user)
        message = "Your password is changed, and your other devices are logged out."
        return Done(self.request, reverse("account"), message)


class Rename(FormView):
    form_class = NameForm
    template_name = "accounts/rename.html"
    title = "Your account"

    def load(self) -> None:
        # A second instance, since the form writes what was typed on it, and the page's header shows the first.
        self.form_kwargs = {"instance": User.objects.get(pk=self.user.pk)}

    def form_valid(self, form: NameForm) -> HttpResponse:
        name = form.cleaned_data["username"]
        rename_account(self.user, name)
        return Done(self.request, reverse("account"), f"You are {name} now. Use this name to log in.")


class Delete(SlowFormView):
    """One's own account, or, for the site's owner, another."""

    form_class = DeleteAccountForm
    template_name = "accounts/delete.html"

    def load(self, user_id: int | None = None) -> None:
        self.is_own = user_id is None
        self.account = self.user if self.is_own else get_object_or_404(User, pk=user_id, is_owner=False)
        in_play, self.unused = sole_gm_campaigns(self.account)
        self.title = "Your account" if self.is_own else "Accounts"
        self.form_kwargs = {"request": self.request, "with_campaigns": self.unused}
        self.extra_context = {
            "name": self.account.username,
            "is_own": self.is_own,
            "in_play": list(in_play.items()),
            "unused": list(self.unused.values()),
        }

    def form_valid(self, form: DeleteAccountForm) -> HttpResponse:
        delete_account(self.account, self.unused)
        if not self.is_own:
            return Done(self.request, reverse("accounts"), f"The account {self.account.username} is deleted.")
        auth.logout(self.request)
        response = Done(self.request, reverse("login"), "Your account is deleted.")
        cookies.close_open_pages(response)
        return response


class DeleteOther(Delete):
    who = "owner"
