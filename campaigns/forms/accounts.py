"""Django's own account forms, with names in any case and shorter words."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth

from campaigns.models import User
from campaigns.services import accounts

_PASSWORD_HELP = "At least 8 characters, and not a common one."


class LoginForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match an account.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Name"

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        return accounts.stored_name(name) or name


class SignupForm(auth.BaseUserCreationForm):  # type: ignore[type-arg]  # generic only in the stubs
    class Meta(auth.BaseUserCreationForm.Meta):
        model = User
        labels = {"username": "Name"}
        help_texts = {"username": "One word. The group sees it beside your orders."}
        error_messages = {
            "username": {
                "invalid": "Use letters, digits and . - _ @ + only, with no spaces.",
                "unique": accounts.NAME_TAKEN,
            }
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self.fields["password1"], self.fields["password2"], "Password")

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if accounts.stored_name(name):
            raise forms.ValidationError(accounts.NAME_TAKEN)
        return name

    def result(self) -> User:
        user: User = self.save(commit=False)
        return user


class PasswordForm(auth.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["old_password"].widget.attrs["autofocus"]
        _reword(self.fields["new_password1"], self.fields["new_password2"], "New password")


def _reword(first: forms.Field, second: forms.Field, label: str) -> None:
    first.label, first.help_text = label, _PASSWORD_HELP
    second.label, second.help_text = f"{label} again", ""
