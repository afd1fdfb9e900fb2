"""Changing a campaign's prices and boons."""

from django.http import HttpRequest, HttpResponse

from campaigns.core.reader import CampaignReader
from campaigns.house_rules.forms import PriceListForm
from campaigns.house_rules.price_forms import BoonsForm, PricesForm
from campaigns.house_rules.selectors import PRICE_GROUPS
from campaigns.house_rules.services import set_price_list, set_prices
from campaigns.web.access import (
    campaign_form,
    done,
    writer_of,
)
from campaigns.web.responses import form_view, posted


def _edit(request: HttpRequest, reader: CampaignReader, form: PricesForm | BoonsForm, **context: str) -> HttpResponse:
    def save() -> HttpResponse:
        set_prices(writer_of(request), form.result())
        return done(request, "house-rules", "These hold from the next step on.")

    return form_view(request, form, save, reader=reader, submit="Save", **context)


@campaign_form(gm=True)
def prices(request: HttpRequest, reader: CampaignReader, group: str) -> HttpResponse:
    title, keys = PRICE_GROUPS[group]
    return _edit(request, reader, PricesForm(posted(request), reader.visible_sheet.options.prices, keys), title=title)


@campaign_form(gm=True)
def boons(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = BoonsForm(posted(request), reader.visible_sheet.options.prices)
    intro = "Each text ends the sentence “Each PC gains…”. Leave a box empty to keep the standard."
    return _edit(request, reader, form, title="Rank boons", intro=intro)


@campaign_form(gm=True)
def price_list(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = PriceListForm(posted(request))

    def save() -> HttpResponse:
        set_price_list(writer_of(request), is_pf2e=form.cleaned_data["prices"] == "pf2e")
        return done(request, "house-rules", "These prices hold from the next step on.")

    intro = "This replaces every price and boon, and the cost of three actions. The treasury stays as it is."
    return form_view(request, form, save, reader=reader, title="Replace all prices", intro=intro, submit="Replace")
