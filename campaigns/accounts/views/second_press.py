"""Handles a double click on a form that logs someone in, where the browser acts only on the second answer."""

from functools import wraps
from typing import Any

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode

from campaigns.accounts.services import stored_name
from campaigns.models import User
from campaigns.web.access import FORM, Who, allow
from campaigns.web.middleware import Handler, failed_csrf, is_from_script
from campaigns.web.responses import Done, LoginEnded, View, log_in, once, once_when_checked
from campaigns.web.views import SlowFormView


class LoginFormView(SlowFormView):
    """If the browser dropped the first answer's cookies, a repeat logs in by its password."""

    who: Who = "anyone"

    @staticmethod
    def credentials(request: HttpRequest, **kwargs: Any) -> tuple[str, str]:
        """The name and the password that were sent. These are those of a new account."""
        name = User.normalize_username(request.POST.get("username", "").strip())
        return stored_name(name) or name, request.POST.get("password1", "")

    @classmethod
    def protect(cls, view: View) -> View:
        # A repeat is answered before the login is checked, since the first press may have ended that login.
        guarded = once_when_checked(allow(cls.who, FORM)(view))

        @wraps(guarded)
        def wrapper(request: HttpRequest, /, **kwargs: Any) -> HttpResponse:
            response = guarded(request, **kwargs)
            if isinstance(response, LoginEnded):  # perhaps by the first press, since a new password ends the old login
                auth.logout(request)
                response = guarded(request, **kwargs)
            if isinstance(response, Done) and not response.refused:
                name, password = cls.credentials(request, **kwargs)
                needs_login = bool(password) and request.user.get_username() != name
                if needs_login and (user := auth.authenticate(request, username=name, password=password)):
                    log_in(request, user)
            return response

        return wrapper


def second_press_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if failed_csrf(request, response) and not is_from_script(request):
            return _after_login(request, response)
        return response

    return middleware


def _after_login(request: HttpRequest, refusal: HttpResponse) -> HttpResponse:
    """If the browser took the first answer's cookies, it is logged in and its form has a stale CSRF token.

    It is redirected to where the first answer pointed. Nothing is carried out, and nobody is logged in.
    """
    if not request.user.is_authenticated:
        return refusal
    if request.path == reverse("login"):
        if stored_name(request.POST.get("username", "").strip()) != request.user.get_username():
            return refusal
        return redirect(f"{request.path}?{urlencode({'next': request.POST.get('next', '')})}")
    if "password1" in request.POST or "new_password1" in request.POST:
        return once(lambda _: refusal)(request)
    return refusal
