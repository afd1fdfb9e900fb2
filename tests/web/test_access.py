"""Every route, as the GM, a player, a member of another campaign, and nobody."""

import re
from copy import deepcopy

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLPattern, get_resolver, reverse

from campaigns.chronicle import journal
from campaigns.core import commit
from campaigns.groups.services import delete_campaign, set_share_link, set_table_link
from campaigns.models import Invite, User
from campaigns.notifications import account_mail, mail
from campaigns.resolution import todos
from rebellion.engine.log import Entry
from rebellion.sheet.roster import Cache
from tests.support.custom_actions import stage_custom_action
from tests.support.pages import client_of
from tests.support.story import stage_story
from tests.support.table import Table

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("few_runs")]

# Who gets in. `gm` covers too what belongs to a player other than ours.
ROUTES = {
    "anyone": """
        about login logout reset invite shared-sheet shared-chronicle shared-chronicle-week shared-week-sheet
        shared-log-entry shared-treasury shared-chronicle-print shared-rules shared-city shared-learned table-screen
        unsubscribe lost-password lost-password-sent
    """,
    "account": """
        home account account-rename account-delete start-new start-figures start-file
        account-discord email email-resend email-cancel email-remove email-topics
    """,
    "own-link": "email-confirm",
    "nobody": "setup signup",
    "owner": "accounts accounts-delete reset-issue",
    "gm-once-deleted": "take-back",
    "member": """
        week plan pick order-new order-arrange order-comment transfer move-bonus restore
        welcome roster focus officer-new claim manager chronicle log-entry answer standing
        rewind-clear rules boons forecast long-view long-view-goal suggest again here
        chronicle-week week-sheet treasury chronicle-print sheet journal-new recap log-csv treasury-csv chronicle-md
        event-comment city learned notepad renew collect order-add order-about forecast-line own-pace leave
    """,
    "gm": """
        run undo adjust todo order ready request-cancel officer city-edit entry entry-new
        note hide reveal-past screen view-as overrule-menu overrule call-check rewind hand customs correct
        house-rules house-preset house-option house-event house-action rename calendar boon catch-up catch-up-on
        event-passage summary journal share table-link rewind-catch-up rewind-take-back
        published effect-kinds event-effect skills officer-replace appoint perk-kinds perk-new perk perk-switch
        story story-book book-begin book-add beat-play ready-made-play scheduled-cancel finish reopen
        beat beat-new beat-edit beat-delete beat-change beat-change-new beat-perk beat-perk-kinds beat-perk-new
        tracker tracker-new tracker-press rumor rumor-new rumor-choose rumor-tell
        house-minimums house-upgrades house-sums house-price-list house-boons
        house-custom-new house-custom house-custom-terms house-custom-delete
        house-change-kinds house-change-new house-change
        pace pace-resume discord discord-test discord-remove
        settings invite-new invite-revoke member-promote member-demote member-remove delete export week-file give-back
        authors
    """,
}
ACCESS = {name: who for who, names in ROUTES.items() for name in names.split()}


def routes(patterns=None, keys=()):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        own = (*keys, *pattern.pattern.converters)
        if isinstance(pattern, URLPattern):
            yield pattern.name, own
        else:
            yield from routes(pattern.url_patterns, own)


KEYS = dict(routes())


@pytest.fixture
def scene(smtp):
    return staged()


def staged():
    """A campaign with one of everything, and the address of any route in it."""
    ally = {"name": "Widow", "perks": [{"perk": "no_shortage"}]}
    table = Table(supporters=35, caches=[{"place": "A well", "size": "minor"}], allies=[ally])
    owner = table.player("Corvin")
    table.gm.unconfirmed_email = "gm@example.test"
    table.gm.save(update_fields=["unconfirmed_email"])
    table.upkeep()
    table.type(None)
    story_keys, action_keys = stage_story(table), stage_custom_action(table)
    table.do(set_share_link, on=True)
    table.do(set_table_link, on=True)
    event = Entry(5, "event", "event", "sickness", "Sickness", mood="bad")
    table.do(lambda writer: commit.save_played(writer, writer.full_sheet, [commit.Played([event])]))
    values = {
        **story_keys,
        **action_keys,
        "share_token": table.state().campaign.share_token,
        "table_token": table.state().campaign.table_token,
        "note_id": table.do(journal.add_note, 5, "Dear diary", user=owner).pk,
        "campaign_id": table.campaign.pk,
        "token": Invite.objects.get_or_create(campaign=table.campaign)[0].token,
        "action_id": "lie_low",
        "order_id": table.order("lie_low", user=owner).pk,
        "request_id": table.ask("transfers", "Corvin", copper=1, user=owner).pk,
        "member_id": table.membership(owner).pk,
        "step_id": table.campaign.steps.last().pk,
        "todo_id": todos.waiting(table.state()).get().pk,
        "user_id": owner.pk,
        "reset_token": default_token_generator.make_token(owner),
        "unsubscribe_token": mail.unsubscribe_token(owner.pk),
        "confirm_token": account_mail.confirmation_token(table.gm),
        "kind": "caches",
        "subject": "member",
        "rewind_id": 1,
        "rank": 2,
        "goal": "grow",
        "place": 0,
        "perk_id": table.member("Widow").perks[0].id,
        "perk_kind": "bonus",
        "event_id": "sickness",
        "override": "grant",
        "entry_id": table.campaign.log.last().pk,
        "number": table.id("Corvin"),
    }
    numbers = {
        **{name: 5 for name in KEYS if "week" in name or name in ("rewind", "journal-new", "summary", "recap")},
        **dict.fromkeys(("appoint", "perk", "perk-switch"), table.id("Widow")),
        "event-passage": 5,
        "restore": table.id("Herons"),
        "manager": table.id("Herons"),
        **dict.fromkeys(("entry", "collect"), table.sheet.all(Cache)[0].id),
    }

    def url_of(name, **other):
        chosen = values | {"number": numbers.get(name, values["number"])} | other
        return reverse(name, kwargs={key: chosen[key] for key in KEYS[name]})

    return table, url_of


def test_every_route_is_known():
    assert sorted(name for name, _ in routes()) == sorted(ACCESS)


def outcomes(client, url):
    found = set()
    for response in (client.get(url), client.post(url)):
        if response.status_code == 302 and response.headers["Location"].startswith(f"{reverse('login')}?next="):
            found.add("log in")
        elif response.status_code != 405:
            found.add("in" if response.status_code < 400 else response.status_code)
    return found


@pytest.mark.parametrize("who", ROUTES)
def test_who_gets_in(scene, who, subtests):
    table, url_of = scene
    clients = [client_of(user) for user in (Table().gm, table.player("Isolde"), table.gm)]
    for name in ROUTES[who].split():
        with subtests.test(name), transaction.atomic():
            assert_who_gets_in(table, url_of(name), who, *map(with_same_login, clients))
            transaction.set_rollback(True)


def with_same_login(client):
    """A route may change the cookies, as logging out does."""
    other = Client()
    other.cookies = deepcopy(client.cookies)
    return other


def assert_who_gets_in(table, url, who, stranger, player, gm):
    revision = table.state().campaign.revision
    with transaction.atomic():
        found = [outcomes(client, url) for client in (Client(), stranger, player)]
        # What a player was allowed to do, such as to collect a cache, is left for the GM to do too.
        transaction.set_rollback(who == "member")
    if who == "nobody":
        assert found[0] <= {403, 404}
        return
    if who == "gm":
        assert table.state().campaign.revision == revision
    expected = {
        "anyone": ["in", "in", "in"],
        "account": ["log in", "in", "in"],
        "own-link": ["log in", 404, 404],
        "member": ["log in", 404, "in"],
        "gm": ["log in", 404, 403],
        "owner": ["log in", 403, 403],
        "gm-once-deleted": ["log in", 404, 404],
    }
    assert found == [{outcome} for outcome in expected[who]]
    if who == "owner":
        assert outcomes(gm, url) == {403}
        User.objects.filter(pk=table.gm.pk).update(is_owner=True)
    if who == "gm-once-deleted":
        table.do(delete_campaign, table.campaign.name)
    assert outcomes(gm, url) == {"in"}


@pytest.mark.parametrize("who", ["gm", "player", "nobody"])
def test_no_get_writes_and_no_post_goes_without_its_token(scene, who):
    table, url_of = scene
    User.objects.filter(pk=table.gm.pk).update(is_owner=True)
    client = Client(enforce_csrf_checks=True)
    if who != "nobody":
        client.force_login(table.gm if who == "gm" else table.player("Isolde"))
    for name in KEYS:
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url_of(name)).status_code < 500, name
            if name != "unsubscribe":  # a mail program posts to it, and the token in its address is the proof
                refused = client.post(url_of(name), {"once": "1", "csrfmiddlewaretoken": "a" * 64})
                assert (refused.status_code, "out of date" in refused.text) == (403, True), name
        assert [query["sql"] for query in queries if re.match("INSERT|UPDATE|DELETE", query["sql"])] == [], name
