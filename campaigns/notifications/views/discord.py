"""The GM sets, tests and removes the campaign's Discord webhook."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.core.writer import CampaignWriter
from campaigns.notifications import webhooks
from campaigns.notifications.forms import WebhookForm
from campaigns.web.access import (
    campaign_button,
    done,
)
from campaigns.web.responses import View
from campaigns.web.views import GmFormView


class Webhook(GmFormView):
    form_class = WebhookForm
    title = "Post to Discord"
    intro = "In Discord, open the channel’s settings, then Integrations and Webhooks. Make one, and copy its URL."

    @classmethod
    def protect(cls, view: View) -> View:
        return sensitive_post_parameters("url")(super().protect(view))

    def form_valid(self, form: WebhookForm) -> HttpResponse:
        webhooks.save(self.writer, form.cleaned_data["url"])
        return self.done("settings", "The webhook is saved. Send a test message to try it.")


@campaign_button(gm=True)
def send_test(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    webhooks.send_test(writer)
    return done(request, "settings", "A test message is on its way. If it fails, Settings will say why.")


@campaign_button(gm=True)
def remove(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    webhooks.remove(writer)
    return done(request, "settings", "The webhook is removed. Nothing more is sent.")
