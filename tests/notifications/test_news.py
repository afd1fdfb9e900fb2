"""From a request, through the outbox, to the stand-in."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.template.loader import render_to_string

from campaigns.chronicle.recap import recap
from campaigns.core import delegation
from campaigns.house_rules.services import rename_campaign
from campaigns.models import Notice, User, Webhook
from campaigns.notifications.presence import DELAY
from campaigns.notifications.sender import send_next
from campaigns.orders.readiness import set_ready
from campaigns.pace.due import run_next_due
from campaigns.resolution import catch_up, table_settings
from campaigns.rewind.services import open_rewind, rewind_token
from campaigns.secrets.services import set_hidden
from tests.support.clock import work
from tests.support.pages import client_of
from tests.support.sites import on_postgresql, wait_for
from tests.support.table import Table, middling
from tests.support.webhooks import TOKEN, URL, hooked, said, status

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("undelayed")]
GIVE_ORDERS = "Give your orders, and press “I’m ready”."


def post(table, path, user=None, **data):
    step_token = delegation.step_token(table.state(), table.now)
    response = client_of(user or table.gm).post(table.url(path), {"step_token": step_token, **data})
    assert response.status_code == 302
    return response


def ready(table, user, value="1", **data):
    return post(table, f"ready/{table.membership(user).pk}/", user, ready=value, week=table.sheet.week, **data)


def section(table):
    page = client_of(table.gm).get(table.url("settings/"))
    context = {key: page.context[key] for key in ("reader", "webhook")}
    return page.text + render_to_string("notifications/settings.html", context, page.wsgi_request)


def test_a_week_ends_with_its_recap_and_open_orders_once(discord):
    table = hooked()
    table.do(rename_campaign, "*Ravens* <@1>")
    table.reach("end")
    post(table, "answer/")
    opened = r"**\*Ravens\* \<@1\>**: orders are open for week 6."
    assert discord.heard() == [f"{recap(table.reader(), 5)}\n\n{opened}\n{GIVE_ORDERS}"]
    post(table, f"undo/{table.campaign.steps.last().pk}/")
    assert discord.heard() == []
    post(table, "answer/")
    assert discord.heard() == []


def test_everyone_is_ready_once_for_each_plan(discord, settings):
    settings.PUBLIC_URL = "https://rookery.example"
    table = hooked()
    first, second = table.player("Isolde"), table.player("Corvin")
    expected = ["everyone is ready for week 5."]
    for user, value, heard in ((first, "1", []), (second, "1", expected), (second, "0", []), (second, "1", [])):
        ready(table, user, value)
        assert said(discord) == heard
    table.order("earn_gold", team="Traders")
    assert said(discord) == []
    table.order("recruit_supporters", user=first)
    ready(table, first)
    advice = f"The GM can resolve it from the dashboard. <https://rookery.example{table.url()}>"
    assert discord.heard() == [f"**{table.sheet.name}**: {expected[0]}\n{advice}"]


def test_a_roll_is_asked_for_once_by_name(discord, clock, monkeypatch):
    monkeypatch.setattr("campaigns.notifications.presence.DELAY", DELAY)
    table = hooked()
    user = table.player("Isolde")
    user.username = "_is_"
    user.save()
    post(table, "hand/", player=user.pk)
    assert said(discord) == [r"\_is\_, your roll is wanted."]
    post(table, "hand/", player=user.pk)
    post(table, "answer/", user, how="typed", dice="10")
    assert delegation.delegates(table.state(), table.now)
    assert said(discord) == []
    clock.skip(minutes=5)  # they have left the die that follows from their check
    assert said(discord) == [r"\_is\_, your roll is wanted."]


def test_each_order_is_a_roll_of_its_own(discord):
    table = hooked(Table(teams=[{"name": name, "kind": "merchants"} for name in ("One", "Two")]))
    user = table.player("Isolde")
    table.do(table_settings.set_table_settings, players_roll=True, always_screen=False)
    for team in ("One", "Two"):
        table.order("earn_gold", user=user, team=team)
    table.reach("order")
    for _ in range(2):
        ready(table, user, "0")
        assert said(discord) == [f"{user.username}, your roll is wanted."]
        post(table, "run/", span="step")
    assert table.state().queue == []


def test_catching_up_is_told_once_at_its_end(discord):
    table = hooked()
    table.player("Isolde")
    table.do(catch_up.start, 6, "", defaults=True)
    first, *recaps = discord.heard()
    assert "weeks 5 to 10 have been played" in first
    opened = f"**{table.sheet.name}**: orders are open for week 11. {GIVE_ORDERS}"
    assert "".join("".join(recaps).split()) == "".join(f"{recap(table.reader(), 10)}{opened}".split())


def test_a_catch_up_that_is_stopped_tells_how_far_it_came(discord, clock):
    table = hooked()
    table.do(catch_up.start, 6, "", defaults=True)
    for _ in range(3):
        run_next_due()
    table.do(catch_up.stop)
    clock.skip(minutes=1)
    heard = discord.heard()
    assert ("weeks 5 to 7 have been played" in heard[0], "open for week 8." in heard[-1]) == (True, True)


def test_a_hidden_ally_is_in_no_message(discord):
    table = hooked(Table(allies=[{"name": "MARKER", "perks": [{"perk": "no_shortage"}]}]))
    table.do(set_hidden, table.ally("MARKER"), hidden=True)
    table.reach("end")
    post(table, "answer/")
    assert ["MARKER" in text for text in discord.heard()] == [False]


def test_nothing_is_sent_for_a_secret_write_or_behind_the_screen(discord):
    table = hooked()
    table.do(table_settings.screen_this_week, wanted=True)
    table.reach("chance")
    post(table, "notes/week/5/", text="A secret")
    post(table, "answer/", how="typed", dice=middling(table.now))
    assert (table.state().campaign.screened, discord.heard()) == (True, [])


def test_a_write_that_is_rolled_back_leaves_no_notice(discord):
    table = hooked()
    table.reach("end")
    with transaction.atomic():
        post(table, "answer/")
        assert Notice.objects.filter(is_done=False).count() == 1
        transaction.set_rollback(True)
    assert discord.heard() == []


def test_only_the_player_whose_turn_it_is_is_mentioned(discord):
    table = hooked()
    users = [table.player("Isolde"), table.player("Corvin"), table.gm]
    for number, user in enumerate(users, 1):
        User.objects.filter(pk=user.pk).update(discord_id=str(number) * 18)
    table.do(rename_campaign, f"@everyone <@{'2' * 18}>")
    post(table, "hand/", player=users[0].pk)
    work()
    [(_, _, body)] = discord.requests
    assert body["content"].partition("\n")[0].endswith(f"**: <@{'1' * 18}>, your roll is wanted.")
    assert body["allowed_mentions"] == {"parse": [], "users": ["1" * 18]}


def test_a_roll_that_was_made_before_its_notice_was_sent_is_not_asked_for(discord):
    table = hooked()
    post(table, "hand/", player=table.player("Isolde").pk)
    post(table, "run/", span="step")
    assert discord.heard() == []


@on_postgresql
@pytest.mark.django_db(transaction=True)
def test_a_stale_notice_is_kept_if_another_process_is_making_it_true_again(discord):
    def send():
        send_next()
        connection.close()

    def is_done_or_blocked():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return sending.done() or cursor.fetchone()

    table = hooked()
    user = table.player("Isolde")
    for asked in (user.pk, None):
        table.do(table_settings.hand_question, table.now, asked)
    with ThreadPoolExecutor() as pool, transaction.atomic():
        table.do(table_settings.hand_question, table.now, user.pk)
        sending = pool.submit(send)
        wait_for(is_done_or_blocked)
    sending.result()
    assert said(discord) == [f"{user}, your roll is wanted."]


def test_a_failure_reaches_only_the_gm_and_the_week_goes_on(discord):
    table = hooked()
    player = table.player("Isolde")
    table.reach("end")
    discord.replies = [(404, {}, "")]
    before = table.revision(), table.revision(player)
    post(table, "answer/")
    assert (len(discord.heard()), table.sheet.week) == (1, 6)
    assert (table.revision(), table.revision(player)) == (before[0] + 2, before[1] + 1)
    pages = [section(table), *(client_of(user).get(table.url()).text for user in (table.gm, player))]
    assert ["may have been deleted" in page for page in pages] == [True, True, False]
    post(table, "settings/discord/test/")
    assert "this is a test" in discord.heard()[0]
    assert (status(table).failure, table.revision(player)) == ("", before[1] + 1)


def test_the_address_is_never_shown_again(discord):
    table = Table()
    player, client, url = table.player("Isolde"), client_of(table.gm), table.url("settings/discord/")
    table.do(set_ready, table.membership(player).pk, ready=True)
    revision = table.revision(player)
    client.post(url, {"url": f" {URL} "})
    refused = client.post(url, {"url": URL.replace("https", "http")})
    assert "not the address of a Discord webhook" in refused.text
    assert Webhook.objects.get().url == URL
    assert TOKEN not in refused.text + client.get(url).text + client.get(table.url()).text + section(table)
    post(table, "settings/discord/remove/")
    assert (status(table), table.revision(player), discord.heard()) == (None, revision, [])


def test_weeks_that_return_with_a_rewind_taken_back_are_not_told_again(discord):
    table = hooked()
    for _ in range(2):
        table.reach("end")
        post(table, "answer/")
    discord.heard()
    post(table, "rewind/5/", reason="Again", step_token=rewind_token(table.state()))
    assert said(discord) == ["orders are open for week 5."]
    post(table, f"rewind/take-back/{open_rewind(table.state()).pk}/")
    assert said(discord) == ["orders are open for week 7."]
