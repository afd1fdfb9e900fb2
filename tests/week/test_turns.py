"""Everyone knows what is happening and who is awaited, and a result stays until its player moves on."""

import pytest

from campaigns.core import commit
from campaigns.groups.services import set_share_link, set_table_link
from campaigns.orders.readiness import set_ready
from campaigns.resolution import table_settings
from rebellion.actions import ACTIONS
from rebellion.planning.purposes import PURPOSES, RARE
from tests.support.pages import client_of, form_on, submit
from tests.support.table import Table

pytestmark = pytest.mark.django_db


def status(client, table):
    return client.get(table.url()).context["status"]


def test_the_line_on_top_follows_the_week(table, user, player):
    corvin = client_of(table.player("Corvin"))
    table.order("recruit_supporters", user=user)
    assert status(player, table) == "Orders are open"
    for membership in table.state().memberships:
        table.do(set_ready, membership.pk, ready=True)
    assert status(player, table) == "Everyone is ready. Waiting for the GM"
    table.type(10)
    assert status(player, table) == "The GM is resolving Upkeep"
    table.reach("order")
    table.do(table_settings.hand_question, table.now, user.pk)
    assert (status(player, table), status(corvin, table)) == ("Your roll", "Waiting for Isolde’s roll")
    table.reach("chance")
    assert status(player, table) == "The GM is resolving the Event phase"
    table.choose_event("sickness")
    assert status(client_of(table.player()), table) == "Waiting for a roll from Isolde or Corvin"


def test_every_page_and_the_list_of_campaigns_say_that_it_is_your_turn(table, user, player):
    urls = ["/", *map(table.url, ("", "roster/", "chronicle/", "rules/", "sheet/", "upkeep/transfer/"))]
    other = client_of(table.player("Corvin"))
    version = player.get("/").context["version"]
    assert player.get("/", headers={"Rookery-Revision": version}).status_code == 204
    table.do(table_settings.hand_question, table.now, user.pk)
    assert player.get("/", headers={"Rookery-Revision": version}).status_code == 200
    for url in urls:
        title, _, body = player.get(url).text.partition("</title>")
        assert ("<title>Your roll · " in title, "Your roll" in body) == (True, True), url
        assert "Your roll" not in other.get(url).text


@pytest.mark.parametrize("hidden", [False, True])
def test_the_second_part_of_a_roll_has_its_plus_unless_that_is_a_secret(hidden):
    officers = [{"name": "Isolde", "level": 4}, {"name": "Wren", "role": "recruiter", "level": 3, "ally": "Wren"}]
    table = Table(officers=officers, allies=[{"name": "Wren", "level": 3, "hidden": hidden}])
    user = table.player("Isolde")
    table.order("recruit_supporters", user=user)
    table.reach("order")
    table.do(table_settings.hand_question, table.now, user.pk)
    player = client_of(user)
    submit(player, table.url("answer/"), table.url(), how="typed", dice="19")
    assert player.get(table.url()).context["current"].question.dice.plus == (0 if hidden else 3)
    submit(player, table.url("answer/"), table.url(), how="typed", dice="2 3")
    result = player.get(table.url()).text.partition('id="rolled"')[2].partition("</section>")[0]
    assert (result.count('class="die'), "= 8" in result) == (3, not hidden)


def test_the_story_comes_first_until_it_is_read_and_again_after_a_rewind(table, player):
    def is_first():
        return player.get(table.url()).context["is_story_new"]

    assert not is_first()
    table.play_week()
    assert is_first()
    player.post(table.url("here/"))
    assert is_first()
    player.post(table.url("here/"), {"read": "9" * 17})  # it cannot be read ahead
    assert not is_first()
    table.rewind(5)
    table.play_week()
    assert is_first()


def test_an_order_with_nothing_to_fill_in_is_queued_from_the_picker(table, user, player):
    url = table.url("orders/new/earn_gold/add/")
    values = form_on(player.get(table.url("orders/new/")), url)
    assert "week 5 now" in player.post(url, values | {"week": "4"}, follow=True).text
    player.post(url, values)
    (order,) = table.reader().queue
    assert (order.order.team, order.by) == (table.id("Traders"), "Isolde")
    assert "was not queued" in player.post(url, values | {"once": "again"}, follow=True).text
    assert "needs its form" in player.post(table.url("orders/new/special/add/"), {"week": "5"}, follow=True).text
    assert "on average" in player.get(table.url(f"orders/{order.pk}/about/")).text


def test_the_picker_has_every_action_once():
    assert sorted([*RARE, *(id for lines in PURPOSES.values() for id in lines)]) == sorted(ACTIONS)


def test_each_link_opens_only_its_own_pages(table, client):
    table.do(set_table_link, on=True)
    table.do(set_share_link, on=True)
    campaign = table.state().campaign
    urls = [f"/{kind}/{token}/" for kind in "ts" for token in (campaign.table_token, campaign.share_token)]
    assert [client.get(url).status_code for url in urls] == [200, 404, 404, 200]


@pytest.fixture
def with_rerolls(monkeypatch):
    """Every die shows 2, so each of the two checks fails, and is offered a reroll."""
    monkeypatch.setattr(commit.DICE, "random", lambda: 0.07)
    monkeypatch.setattr(commit.DICE, "randint", lambda least, most: 2)
    monkeypatch.setattr(commit.DICE, "choice", lambda options: options[:2][-1])
    table = Table(
        allies=[{"name": "Wren", "perks": [{"perk": "reroll", "check": check} for check in ("loyalty", "secrecy")]}]
    )
    table.reach("close")
    table.order("recruit_supporters")
    table.order("secure_cache", team="Herons", place="The docks", size="minor", value=100, weight=1)
    return table


def decide(client, table):
    return submit(client, table.url("answer/"), table.url(), choice="no")


def test_the_rest_of_the_week_goes_on_after_each_decision(with_rerolls):
    table, gm = with_rerolls, client_of(with_rerolls.gm)
    submit(gm, table.url("run/"), table.url(), span="week")
    assert table.sheet.turn.taken == ()
    decide(gm, table)
    assert (table.sheet.turn.taken, table.now.pause.question.topic) == (("recruit_supporters",), "reroll")
    user = table.player("Isolde")
    table.do(table_settings.hand_question, table.now, user.pk)
    decide(client_of(user), table)
    chance = table.campaign.log.filter(kind="chance").first()
    assert (chance.by, chance.entry.lines[0].by) == (table.gm.username, table.gm.username)


@pytest.mark.parametrize("how", ["stop", "undo"])
def test_a_run_can_be_stopped(with_rerolls, how):
    table, gm = with_rerolls, client_of(with_rerolls.gm)
    submit(gm, table.url("run/"), table.url(), span="week")
    assert "Go step by step" in gm.get(table.url()).text
    if how == "stop":
        gm.post(table.url("run/"), {"stop": "1"})
    else:
        table.undo()
        table.type(2)
    decide(gm, table)
    assert (table.sheet.turn.taken, table.state().answers) == (("recruit_supporters",), [])
