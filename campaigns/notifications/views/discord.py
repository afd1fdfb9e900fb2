"""The GM sets, tests and removes the campaign's Discord webhook."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.notifications import webhooks
from campaigns.web.access import (
    campaign_button,
    campaign_form,
    done,
    writer_of,
)
from campaigns.web.forms import Form
from campaigns.web.responses import form_view, posted


class _NeverFilledInput(forms.TextInput):
    """Even a mistyped address may hold the secret."""

    def format_value(self, value: object) -> None:
        return None


class WebhookForm(Form):
    url = forms.CharField(
        label="Webhook address",
        max_length=500,
        help_text="Anyone who has it can post in the channel, so it is not shown again.",
        widget=_NeverFilledInput({"autocomplete": "off", "spellcheck": "false", "inputmode": "url"}),
    )


@sensitive_post_parameters("url")
@campaign_form(gm=True)
def set_webhook(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = WebhookForm(posted(request))

    def save() -> HttpResponse:
        webhooks.save(writer_of(request), form.cleaned_data["url"])
        return done(request, "settings", "The webhook is saved. Send a test message to try it.")

    intro = "In Discord, open the channel’s settings, then Integrations and Webhooks. Make one, and copy its URL."
    return form_view(request, form, save, reader=reader, title="Post to Discord", intro=intro, submit="Save")


@campaign_button(gm=True)
def send_test(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    webhooks.send_test(writer)
    return done(request, "settings", "A test message is on its way. If it fails, Settings will say why.")


@campaign_button(gm=True)
def remove(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    webhooks.remove(writer)
    return done(request, "settings", "The webhook is removed. Nothing more is sent.")
