"""A made-up webhook."""

from campaigns.notifications import webhooks
from tests.support.table import Table

TOKEN = "made-up_TOKEN"
URL = f"https://discord.com/api/webhooks/123/{TOKEN}"


def hooked(table=None):
    table = table or Table()
    table.do(webhooks.save, URL)
    return table


def status(table):
    return webhooks.status(table.campaign.pk)


def said(discord):
    """The first line of each new message, without the campaign's name."""
    return [text.partition("**: ")[2].partition("\n")[0] for text in discord.heard()]
