import pytest

from campaigns.models.frozen import thaw
from rebellion.actions import ACTIONS
from rebellion.sheet.orders import Order
from tests.support.pages import HTMX, client_of, form_on, orders_opened, submit
from tests.support.table import Table

pytestmark = pytest.mark.django_db

TIER_3 = "agitators cognoscenti saboteurs spies cabalists spellcasters black_marketeers merchant_lords sneaks"
TYPED = {
    "secure_cache": {"place": "A well", "value": "300 gp", "weight": "2.5"},
    "activate_safe_house": {"place": "The bakery"},
    "rescue_character": {"who": "A clerk", "level": " 3 "},
    "special_order": {"item": "A sword", "price": "4,515"},
    "recruit_team": {"name": "Hawkers"},
}


def test_a_retired_officer_is_not_offered_as_a_manager():
    table = Table(officers=[{"name": "Isolde"}, {"name": "Corvin", "status": "retired"}])
    form = client_of(table.gm).get(table.url("orders/new/recruit_team/")).context["form"]
    assert [label for _, label in form.fields["manager"].choices][1:] == ["Isolde"]


def rich_table():
    teams = [{"name": kind.title(), "kind": kind, "bonus_team": True} for kind in TIER_3.split()]
    return Table(treasury=20_000, teams=teams)


@pytest.mark.parametrize("action", ACTIONS)
def test_each_action_is_queued_changed_and_resolved_without_javascript(action):
    table = rich_table()
    player, gm = client_of(table.player("Isolde")), client_of(table.gm)
    assert submit(player, table.url(f"orders/new/{action}/"), **TYPED.get(action, {})).status_code == 302
    (row,) = table.state().queue
    assert (row.action, row.by) == (action, "Isolde")

    assert submit(player, table.url(f"orders/{row.pk}/"), note="<b>quietly</b>").status_code == 302
    before, after = (thaw(version.data, Order) for version in (row, table.state().queue[0]))
    assert [key for key in Order.__struct_fields__ if getattr(before, key) != getattr(after, key)] == ["note"]
    assert "&lt;b&gt;quietly" in orders_opened(player, table.url())

    table.upkeep()
    submit(gm, table.url("run/"), table.url(), span="step")
    assert table.state().orders[0].status == "done"
    assert "&lt;b&gt;quietly" in player.get(table.url("chronicle/5/")).text


@pytest.mark.parametrize(
    ("action", "field", "typed", "message"),
    [
        ("recruit_team", "name", "sneaks", "already taken"),
        ("recruit_team", "name", "A\x00B", "cannot be printed"),
        ("recruit_team", "name", "x" * 81, "at most 80"),
        ("secure_cache", "value", "lots", "is not a number"),
        ("secure_cache", "value", "9" * 20, "limited to"),
        ("secure_cache", "value", "1.005", "two decimals"),
        ("secure_cache", "weight", "6", "at most 5 lb"),
        ("special_order", "price", "4400", "base value"),
        ("rescue_character", "level", "", "needs their level"),
    ],
)
def test_bad_input_gets_a_message_beside_its_field(action, field, typed, message):
    table = rich_table()
    url = table.url(f"orders/new/{action}/")
    response = submit(client_of(table.gm), url, **TYPED[action] | {field: typed})
    assert message in response.context["form"].errors[field][0]
    assert form_on(response, url)[field] == typed
    assert (table.state().queue, table.state().campaign.revision) == ([], 0)


def test_a_double_tap_queues_one_order():
    table = Table()
    client, url = client_of(table.gm), table.url("orders/new/lie_low/")
    values = form_on(client.get(url), url)
    assert [client.post(url, values, headers=HTMX).status_code for _ in range(2)] == [204, 204]
    assert len(table.state().queue) == 1


def test_the_gms_terms_outlast_a_players_edit_and_are_not_theirs_to_set():
    table = Table()
    user = table.player("Isolde")
    url = table.url(f"orders/{table.order('special', user=user).pk}/")
    submit(client_of(table.gm), url, cost="50", check="loyalty", dc="25")
    submit(client_of(user), url, note="A bribe", dc="1")
    order = table.reader().visible_plan().orders[0]
    assert (order.cost, order.dc, order.note) == (50_00, 25, "A bribe")


def test_the_preview_follows_what_is_typed():
    table = rich_table()
    url = table.url(f"orders/new/secure_cache/?preview&team={table.id('Sneaks')}&size=major&value=75&buy=on")
    text = client_of(table.gm).get(url, headers=HTMX).text
    assert "Secrecy +8 vs DC 30" in text
    assert "75\N{NO-BREAK SPACE}gp" in text


def test_an_id_from_another_campaign_is_not_found():
    table, other = Table(), Table()
    client, row = client_of(table.gm), other.order("lie_low")
    for path in ("", "arrange/", "comment/"):
        assert client.post(table.url(f"orders/{row.pk}/{path}"), {"text": "x", "how": "up"}).status_code == 404


CACHE = {"place": "The docks", "size": "minor", "value": "5", "weight": "1"}


@pytest.mark.parametrize(
    ("action", "kind", "needed", "ignored"),
    [
        ("restore_character", "spellcasters", {"service": "raise_dead"}, {"price": "5"}),
        ("rescue_character", "infiltrators", {"who": "Wren"}, {"level": "1"}),
        ("secure_cache", "sneaks", CACHE, {"extradimensional": "on"}),
    ],
)
def test_a_field_that_the_order_would_ignore_is_refused(action, kind, needed, ignored):
    table = Table(
        treasury=9000,
        teams=[{"name": "Herons", "kind": kind}],
        allies=[{"name": "Wren", "level": 6, "status": "captured"}],
    )
    client, url = client_of(table.player("Isolde")), table.url(f"orders/new/{action}/")
    assert submit(client, url, **needed, **ignored).context["form"].errors.keys() == ignored.keys()
    assert submit(client, url, **needed).status_code == 302
