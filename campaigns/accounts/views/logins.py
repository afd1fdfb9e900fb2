"""Signing up, logging in, the owner's list of accounts, and resetting a password."""

from typing import Any

from django.conf import settings
from django.contrib.auth import views as auth_views
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaigns.accounts import throttle
from campaigns.accounts.forms import LoginForm, ResetForm, SignupForm
from campaigns.accounts.second_press import logs_in, new_account, new_password
from campaigns.accounts.services import (
    account_to_reset,
    create_account,
    end_sessions,
    has_owner,
    is_valid_setup_token,
    owner_name,
    reset_link_lifetime,
    reset_path,
    signup_is_open,
    store_password,
)
from campaigns.models import User
from campaigns.web import cookies
from campaigns.web.access import BUTTON, FORM, PAGE, allow
from campaigns.web.addresses import shareable
from campaigns.web.responses import Done, form_view, locked, log_in, posted


class Login(auth_views.LoginView):
    template_name = "accounts/login.html"
    form_class = LoginForm
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            title="Log in",
            owner=owner_name(),
            contact=settings.CONTACT,
            has_mail=bool(settings.MAIL_SERVER),
            has_accounts=User.objects.exists(),
            open_signup=signup_is_open(),
            **kwargs,
        )


class Logout(auth_views.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().post(request, *args, **kwargs)
        cookies.close_open_pages(response)
        return response


def locked_out(request: HttpRequest, response: HttpResponse, credentials: dict[str, Any]) -> HttpResponse:
    """For django-axes, which would put a bare page in place of the form that says how long to wait."""
    if response.status_code == 200:
        response.status_code = 429
        response.headers["Retry-After"] = throttle.seconds_to_wait(request, credentials["username"])
    return response


@allow("anyone", FORM)
@logs_in(new_account)
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not is_valid_setup_token(token):
        return render(request, "accounts/setup_closed.html", {"has_owner": has_owner()}, status=404)
    intro = "This link works once. The account that you make here owns the site, and everyone else joins by invitation."
    return _sign_up(request, "Welcome", "Make the owner’s account", intro, owner=True)


@allow("anyone", FORM)
@logs_in(new_account)
def signup(request: HttpRequest) -> HttpResponse:
    if not signup_is_open():
        return render(request, "accounts/signup_closed.html", status=403)
    return _sign_up(request, "Sign up", "Make an account", "A name and a password are all that it takes.", owner=False)


def _sign_up(request: HttpRequest, title: str, heading: str, intro: str, *, owner: bool) -> HttpResponse:
    form = SignupForm(posted(request))

    def save() -> HttpResponse:
        log_in(request, create_account(form.result(), owner=owner))
        return Done(request, reverse("home"))

    return form_view(
        request, form, locked(request, save), "accounts/signup.html", title=title, heading=heading, intro=intro
    )


@allow("owner", PAGE)
def account_list(request: HttpRequest) -> HttpResponse:
    context = {"title": "Accounts", "accounts": User.objects.order_by(Lower("username"))}
    return render(request, "accounts/accounts.html", context)


@allow("owner", BUTTON)
def issue_reset_link(request: HttpRequest, user_id: int) -> HttpResponse:
    # Not for the owner's own account, or a browser left logged in would be enough to take the site.
    account = get_object_or_404(User, pk=user_id, is_owner=False)
    link = shareable(request, reset_path(account))
    context = {"title": "Reset link", "account": account, "link": link, "lifetime": reset_link_lifetime()}
    return render(request, "accounts/reset_link.html", context)


@allow("anyone", FORM)
@logs_in(new_password)
def reset(request: HttpRequest, user_id: int, reset_token: str) -> HttpResponse:
    """Django's own view would write the token to the session on a GET."""
    if not (found := account_to_reset(user_id, reset_token)):
        return _reset_closed(request)
    form = ResetForm(found, posted(request))

    def save() -> HttpResponse:
        if not (account := account_to_reset(user_id, reset_token, lock=True)):
            return _reset_closed(request)
        store_password(account, form.password_hash)
        log_in(request, account)
        end_sessions(account, but=request.session.session_key)
        throttle.clear_failures(account)
        return Done(request, reverse("home"), "Your password is changed, and your other devices are logged out.")

    return form_view(request, form, locked(request, save), "accounts/reset.html", title="A new password", account=found)


def _reset_closed(request: HttpRequest) -> HttpResponse:
    context = {"lifetime": reset_link_lifetime(), "has_mail": bool(settings.MAIL_SERVER)}
    return render(request, "accounts/reset_closed.html", context, status=404)
