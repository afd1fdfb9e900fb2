"""The GM sets, tests and removes the campaign's Discord webhook."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.discord import announcing, webhooks
from campaigns.forms.discord import WebhookForm
from campaigns.services.desk import Desk
from campaigns.views.access import BUTTON, FORM, done, in_campaign
from campaigns.views.responses import form_view, posted


@sensitive_post_parameters("url")
@in_campaign(FORM, gm=True)
def set_webhook(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = WebhookForm(posted(request))

    def save() -> HttpResponse:
        webhooks.save(desk, form.cleaned_data["url"])
        return done(request, desk, "settings", "The webhook is saved. Send a test message to try it.")

    intro = "In Discord, open the channel’s settings, then Integrations and Webhooks. Make one, and copy its URL."
    return form_view(request, form, save, desk=desk, title="Post to Discord", intro=intro, submit="Save")


@in_campaign(BUTTON, gm=True)
def send_test(request: HttpRequest, desk: Desk) -> HttpResponse:
    announcing.send_test(desk)
    return done(request, desk, "settings", "A test message is on its way. If it fails, Settings will say why.")


@in_campaign(BUTTON, gm=True)
def remove(request: HttpRequest, desk: Desk) -> HttpResponse:
    webhooks.remove(desk)
    return done(request, desk, "settings", "The webhook is removed. Nothing more is sent.")
