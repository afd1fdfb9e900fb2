"""Links to the Rules page, and the campaign's dates."""

from django import template
from django.template.context import RequestContext
from django.utils.html import format_html

from campaigns.templatetags.rookery import to
from rebellion import calendar
from rebellion.actions import ACTIONS
from rebellion.events import EVENTS
from rebellion.roster import Delivery

register = template.Library()


@register.simple_tag(takes_context=True)
def rule(context: RequestContext, id: str, otherwise: str = "") -> str:
    """An action's or event's name, which leads to its rule."""
    subject = ACTIONS.get(id) or EVENTS.get(id)
    if not subject:
        return otherwise
    return format_html('<a class="rule-link" href="{}#rule-{}">{}</a>', to(context, "rules"), id, subject.name)


@register.simple_tag(takes_context=True)
def week_dates(context: RequestContext, number: int) -> str:
    start = context["desk"].sheet.start_date
    return calendar.week_text(start, number) if start else ""


@register.simple_tag(takes_context=True)
def delivery_date(context: RequestContext, delivery: Delivery) -> str:
    start = context["desk"].sheet.start_date
    return str(calendar.arrival(start, delivery)) if start else ""
