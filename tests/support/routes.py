"""Every route of the site, and an address for it in any campaign, for the tests that visit them all."""

import re
from typing import NamedTuple

from django.contrib.auth.tokens import default_token_generator
from django.urls import URLPattern, get_resolver, reverse

from campaigns import models
from campaigns.notifications import account_mail, mail


class Route(NamedTuple):
    name: str
    pattern: str
    keys: tuple[str, ...]
    view: object

    @property
    def access(self):
        assert hasattr(self.view, "access"), f"The view of the route {self.name!r} does not say who may use it."
        return self.view.access

    @property
    def who(self):
        """One of anyone, account, owner, member and gm."""
        return self.access.who

    def takes(self, method):
        return method in self.access.methods


def routes_in(patterns, start="", keys=()):
    for each in patterns:
        pattern, own = start + str(each.pattern), (*keys, *each.pattern.converters)
        if isinstance(each, URLPattern):
            yield Route(each.name, pattern, own, each.callback)
        else:
            yield from routes_in(each.url_patterns, pattern, own)


ROUTES = {route.name: route for route in routes_in(get_resolver().url_patterns)}
KEYS = {name: route.keys for name, route in ROUTES.items()}

# What a `number` counts, by the part of the address before it.
NUMBERED = {
    "week": ("chronicle", "events", "rewind"),
    "officer": ("officers", "boons", "hide", "reveal", "<slug:subject>"),
    "team": ("teams", "restore"),
    "ally": ("allies", "perks"),
    "cache": ("caches", "<slug:kind>"),
}


def _meaning(route, key):
    if key != "number":
        return key
    before = re.search(r"([^/]*)/<\w+:number>", route.pattern)[1]
    return next((meaning for meaning, parts in NUMBERED.items() if before in parts), key)


def _last(model, campaign):
    return model.objects.filter(campaign=campaign).order_by("pk").values_list("pk", flat=True).last() or 0


def _last_id(entries):
    return entries[-1].id if entries else 0


def values_in(table):
    """A value for each parameter: the campaign's newest thing of that kind, or 0 if it has none."""
    state = table.state()
    campaign, sheet = state.campaign, state.full_sheet
    member = campaign.memberships.order_by("is_gm", "pk").first()
    officer = models.Officer.objects.filter(campaign=campaign, player__isnull=False).first()
    ally = next((ally for ally in sheet.allies if ally.perks), None)
    return {
        "campaign_id": campaign.pk,
        "member_id": member.pk,
        "user_id": member.user_id,
        "token": models.Invite.objects.get_or_create(campaign=campaign)[0].token,
        "share_token": campaign.share_token or "none",
        "table_token": campaign.table_token or "none",
        "reset_token": default_token_generator.make_token(member.user),
        "unsubscribe_token": mail.unsubscribe_token(member.user_id),
        "confirm_token": account_mail.confirmation_token(table.gm),
        "week": campaign.weeks.first().number,
        "officer": officer.number if officer else _last_id(sheet.officers),
        "team": _last_id(sheet.teams),
        "ally": ally.id if ally else 0,
        "perk_id": ally.perks[0].id if ally else 0,
        "cache": _last_id(sheet.caches),
        "tracker_id": _last_id(sheet.trackers),
        "scheduled_id": _last_id(sheet.scheduled),
        "order_id": _last(models.Order, campaign),
        "request_id": _last(models.UpkeepRequest, campaign),
        "step_id": _last(models.Step, campaign),
        "entry_id": _last(models.LogEntry, campaign),
        "todo_id": _last(models.Todo, campaign),
        "note_id": _last(models.JournalNote, campaign),
        "beat_id": _last(models.Beat, campaign),
        "rumor_id": _last(models.Rumor, campaign),
        "rewind_id": _last(models.Rewind, campaign),
        "action_id": "lie_low",
        "beat_perk_id": 0,
        "book": 1,
        "change_id": 0,
        "change_kind": "figure",
        "custom_id": "custom_1",
        "event_id": "sickness",
        "goal": "grow",
        "kind": "caches",
        "outcome": "success",
        "override": "grant",
        "perk_kind": "bonus",
        "rank": 2,
        "source": "public_fight",
        "subject": "member",
    }


def address(route, values):
    chosen = {key: values.get(key, values.get(_meaning(route, key))) for key in route.keys}
    for key, value in chosen.items():
        assert value is not None, (
            f"The tests cannot fill <{key}> in {route.pattern}. "
            f"Add it to {'NUMBERED' if key == 'number' else 'values_in'} in tests/support/routes.py."
        )
    return reverse(route.name, kwargs=chosen)


def addresses_in(table, **preferred):
    """A function that gives the address of a route, from its name and any parameters that are to differ."""
    values = values_in(table) | preferred
    return lambda name, **other: address(ROUTES[name], values | other)
