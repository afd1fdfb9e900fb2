from django import forms

from campaigns.forms.base import Form


class _Unechoed(forms.TextInput):
    """Even a mistyped address may hold the secret."""

    def format_value(self, value: object) -> None:
        return None


class WebhookForm(Form):
    url = forms.CharField(
        label="Webhook address",
        max_length=500,
        help_text="Anyone who has it can post in the channel, so it is not shown again.",
        widget=_Unechoed({"autocomplete": "off", "spellcheck": "false", "inputmode": "url"}),
    )
