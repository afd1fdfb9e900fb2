"""An account's own page, and the pages that rename and delete it."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.accounts.account_forms import DeleteAccountForm
from campaigns.accounts.forms import NameForm, PasswordForm
from campaigns.accounts.rename_and_delete import delete_account, rename_account, sole_gm_campaigns
from campaigns.accounts.second_press import changed_password, logs_in
from campaigns.accounts.services import end_sessions, store_password
from campaigns.backups import storage
from campaigns.models import User
from campaigns.notifications import selectors as notices
from campaigns.web import cookies
from campaigns.web.access import FORM, allow
from campaigns.web.responses import Done, form_view, locked, once, once_when_checked, posted, user_of


@logs_in(changed_password)
@allow("account", FORM)
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = PasswordForm(request)

    def save() -> HttpResponse:
        # First, to avoid a deadlock: another device's write locks its session, and may wait for the account.
        end_sessions(user, but=request.session.session_key)
        store_password(user, form.password_hash)
        auth.update_session_auth_hash(request, user)
        return Done(request, reverse("account"), "Your password is changed, and your other devices are logged out.")

    memberships = user.memberships.filter(campaign__deleted=None).order_by("-pk")
    return form_view(
        request,
        form,
        locked(request, save),
        "accounts/account.html",
        title="Your account",
        backups=storage.status_for(user),
        notices=notices.settings_of(user),
        mail_failure=notices.mail_failure_for(user),
        campaigns=list(memberships.values_list("campaign", "campaign__name", "is_gm")),
    )


@allow("account", FORM)
@once
def rename(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    # A second instance, since the form writes what was typed on it, and the page's header shows the first.
    form = NameForm(posted(request), instance=User.objects.get(pk=user.pk))

    def save() -> HttpResponse:
        name = form.cleaned_data["username"]
        rename_account(user, name)
        return Done(request, reverse("account"), f"You are {name} now. Use this name to log in.")

    return form_view(request, form, save, "accounts/rename.html", title="Your account")


@allow("account", FORM)
@once_when_checked
def delete_own(request: HttpRequest) -> HttpResponse:
    return _delete(request, user_of(request))


@allow("owner", FORM)
@once_when_checked
def delete_other(request: HttpRequest, user_id: int) -> HttpResponse:
    return _delete(request, get_object_or_404(User, pk=user_id, is_owner=False))


def _delete(request: HttpRequest, account: User) -> HttpResponse:
    is_own, (in_play, unused) = account.pk == request.user.pk, sole_gm_campaigns(account)
    form = DeleteAccountForm(request, unused)

    def save() -> HttpResponse:
        delete_account(account, unused)
        if not is_own:
            return Done(request, reverse("accounts"), f"The account {account.username} is deleted.")
        auth.logout(request)
        response = Done(request, reverse("login"), "Your account is deleted.")
        cookies.close_open_pages(response)
        return response

    return form_view(
        request,
        form,
        locked(request, save),
        "accounts/delete.html",
        title="Your account" if is_own else "Accounts",
        name=account.username,
        is_own=is_own,
        in_play=list(in_play.items()),
        unused=list(unused.values()),
    )
