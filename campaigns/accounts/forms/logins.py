"""Django's own account forms, with names in any case and shorter words."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.hashers import make_password
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest

from campaigns.accounts import throttle
from campaigns.accounts.services import NAME_TAKEN, name_problem, stored_name
from campaigns.models import User
from campaigns.web.responses import user_of

MAX_PASSWORD = 1000
_PASSWORD_HELP = "At least 8 characters, and not a common one."


class LoginForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match an account.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Name"
        _limit(self.fields["username"], self.fields["username"].widget.attrs["maxlength"])
        _limit(self.fields["password"], MAX_PASSWORD)

    def get_invalid_login_error(self) -> forms.ValidationError:
        if self.request and (message := throttle.lockout_message(self.request, self.cleaned_data["username"])):
            return forms.ValidationError(message)
        return super().get_invalid_login_error()

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        return stored_name(name) or name


class NameForm(forms.ModelForm):  # type: ignore[type-arg]  # generic only in the stubs
    """An account's name, under the same rules for a new account as for a renamed one."""

    class Meta(auth.BaseUserCreationForm.Meta):
        model = User
        labels = {"username": "Name"}
        help_texts = {"username": "One word. The group sees it beside your orders."}
        error_messages = {
            "username": {
                "invalid": "Use letters, digits and . - _ @ + only, with no spaces.",
                "unique": NAME_TAKEN,
            }
        }

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if problem := name_problem(name, self.instance):
            raise forms.ValidationError(problem)
        return name


class NewPasswordForm(forms.BaseForm):
    """A valid form has hashed its new password already, so saving it is quick."""

    new_password_field = "new_password1"

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound and not self.errors:
            self.password_hash = make_password(self.cleaned_data[self.new_password_field])


class SignupForm(NewPasswordForm, NameForm, auth.BaseUserCreationForm):  # type: ignore[type-arg]  # only in the stubs
    new_password_field = "password1"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self.fields["password1"], self.fields["password2"], "Password")

    def result(self) -> User:
        return User(username=self.instance.username, password=self.password_hash)


class ResetForm(NewPasswordForm, auth.SetPasswordForm):  # type: ignore[type-arg]  # generic only in the stubs
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self.fields["new_password1"], self.fields["new_password2"], "New password")


class PasswordForm(ResetForm):
    def __init__(self, data: Any, request: HttpRequest) -> None:
        super().__init__(user_of(request), data)
        self.fields = {"old_password": OwnPasswordField(request, "Old password"), **self.fields}


class OwnPasswordField(forms.CharField):
    """Asks someone who is logged in to prove that the account is theirs. Its form is shown by a `SlowFormView`."""

    def __init__(self, request: HttpRequest, label: str = "Your password", **kwargs: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": "current-password"})
        super().__init__(label=label, max_length=MAX_PASSWORD, strip=False, widget=widget, **kwargs)
        self._request = request

    def clean(self, value: Any) -> str:
        password: str = super().clean(value)
        user = user_of(self._request)
        if not throttle.is_own_password(self._request, user, password):
            lockout = throttle.lockout_message(self._request, user.username)
            raise forms.ValidationError(lockout or "That is not your password.")
        return password


def _limit(field: forms.Field, most: int) -> None:
    field.validators = [*field.validators, MaxLengthValidator(most)]


def _reword(first: forms.Field, second: forms.Field, label: str) -> None:
    first.label, first.help_text = label, _PASSWORD_HELP
    second.label, second.help_text = f"{label} again", ""
    _limit(first, MAX_PASSWORD)
    _limit(second, MAX_PASSWORD)
