"""Whoever the week waits for is told, also when that changes or comes again."""

import pytest

from campaigns.groups.services import leave_campaign
from campaigns.orders.services import move_order
from campaigns.pace import services
from campaigns.resolution import table_settings
from campaigns.roster.services import hand_over_officer, remove_roster_entry
from campaigns.secrets.services import set_hidden
from tests.support.by_post import Group
from tests.support.webhooks import hooked, said

pytestmark = pytest.mark.usefixtures("undelayed")
WAITS = "week 5 waits for the GM."


def await_a_roll(group, user):
    hooked(group).choose(user, rolls_own="on")
    group.order("earn_gold", team="Traders", user=user)
    group.ready()


def test_a_roll_that_was_undone_is_asked_for_again(group, discord):
    group.set_pace(when_ready="activity")
    await_a_roll(group, group.isolde)
    for _ in range(2):
        assert said(discord) == [f"{group.isolde}, your roll is wanted."]
        group.type(10)
        assert said(discord) == [WAITS]
        while group.now.step.id != "order":
            group.undo()
        group.do(services.resume)


def test_a_player_who_is_displaced_twice_is_told_twice(group, discord):
    orders = [hooked(group).order(action, user=group.isolde) for action in ("recruit_supporters", "special")]
    rival = group.order("earn_gold", team="Traders", user=group.corvin)
    for _ in range(2):
        group.ready(group.isolde)
        group.do(move_order, rival, -1, user=group.corvin)
        assert ["lost its slot" in text for text in said(discord)] == [True]
        rival.refresh_from_db()
        group.do(move_order, rival, 1, user=group.corvin)
        assert group.state().queue == [*orders, rival]


@pytest.mark.parametrize(
    "go",
    [lambda group: group.choose(group.isolde, away="on"), lambda group: group.do(leave_campaign, user=group.isolde)],
)
def test_the_others_are_told_when_a_decision_passes_to_them(group, discord, go, monkeypatch):
    widow = {"name": "Widow", "perks": [{"perk": "reroll", "check": "loyalty"}]}
    group = hooked(Group(allies=[widow]))
    monkeypatch.setattr("campaigns.core.commit.DICE.randint", lambda least, most: least + 1)
    group.order("recruit_supporters", user=group.isolde)
    group.type(20, 1)
    group.ready()
    assert said(discord) == [f"{group.isolde}, your choice is wanted."]
    go(group)
    assert said(discord) == [f"{group.corvin}, your choice is wanted."]


def test_a_player_who_was_handed_a_roll_is_not_awaited_once_away(group):
    await_a_roll(group, group.isolde)
    group.do(table_settings.hand_question, group.now, group.corvin.pk)
    assert group.at == (5, "order")
    group.choose(group.corvin, away="on")
    assert group.at[0] == 6


def test_a_roll_that_the_gm_takes_back_is_left_to_the_gm(group):
    await_a_roll(group, group.isolde)
    group.do(table_settings.hand_question, group.now, None)
    assert group.at == (5, "order")
    group.type(10)
    assert group.at[0] == 6


def test_a_gm_who_plays_an_officer_can_roll_their_own(group, discord):
    group.do(hand_over_officer, group.member("Brannoch"), group.gm.pk)
    await_a_roll(group, group.gm)
    group.ready(group.gm)
    assert (group.at, said(discord)) == ((5, "order"), [WAITS])
    group.type(10)
    assert group.at[0] == 6


def test_a_secret_undo_leaves_a_player_their_roll_and_the_gm_hears_of_the_pause_after_it(group, discord):
    group = Group(allies=[{"name": "Widow"}])
    group.do(set_hidden, group.ally("Widow"), hidden=True)
    await_a_roll(group, group.isolde)
    discord.heard()
    seen = group.revision(group.isolde)
    group.do(remove_roster_entry, group.ally("Widow"))
    group.undo()
    assert (group.revision(group.isolde), group.reader(group.isolde).awaited, said(discord)) == (seen, "roll", [])
    group.type(10)
    assert (group.at[0], said(discord)) == (5, [WAITS])
    assert "log has the cause" not in group.page()


def test_a_week_that_is_rewound_while_it_resolves_is_open_for_orders(group, discord):
    await_a_roll(group, group.isolde)
    discord.heard()
    group.rewind(5)
    assert said(discord) == ["orders are open for week 5."]
    assert "I’m ready" in group.page(group.isolde)
    group.take_back()
    assert [group.membership(user).ready for user in group.players] == [True, True]
    assert WAITS in said(discord)
