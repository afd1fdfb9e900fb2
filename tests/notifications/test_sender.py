"""Order, retries and leases, on a clock of our own."""

import sys

import pytest

from campaigns.models import Notice
from campaigns.notifications import composing, discord, outbox, sender, texts, webhooks
from tests.support.webhooks import TOKEN, hooked, status

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock", "discord")]


@pytest.fixture(autouse=True)
def _subject_as_text(monkeypatch):
    monkeypatch.setattr(texts, "for_discord", lambda guest, news, ids: texts.Post(news.subject, []))


def say(table, text):
    key = str(Notice.objects.count())
    return Notice.objects.create(
        key=key, campaign=table.campaign, webhook_id=status(table).pk, kind="test", subject=text
    )


def test_a_limited_campaign_waits_its_time_in_order_while_others_go_on(discord, clock):
    slow, other = hooked(), hooked()
    discord.replies = [(200, {}, "{}"), (429, {}, '{"retry_after": 30}')]
    for table, text in ((slow, "a" * 2000 + " b"), (other, "other"), (slow, "c")):
        say(table, text)
    assert discord.heard() == ["a" * 2000, "b", "other"]
    clock.skip(seconds=29)
    assert discord.heard() == []
    clock.skip(seconds=1)
    assert (discord.heard(), status(slow).failure) == (["b", "c"], "")


@pytest.mark.parametrize("failure", [502, 408, 0])
def test_it_backs_off_through_an_outage_and_then_delivers(discord, clock, failure):
    table = hooked()
    discord.replies = [(failure, {}, "")] * 10
    say(table, "a")
    assert discord.heard() == ["a"]
    for wait in (2, 4, 8, 16, 32, 64, 128, 256, 300, 300):
        assert status(table).failure
        clock.skip(seconds=wait - 1)
        assert discord.heard() == []
        clock.skip(seconds=1)
        assert discord.heard() == ["a"]
    clock.skip(days=1)
    assert (discord.heard(), status(table).failure) == ([], "")


@pytest.mark.parametrize("answer", [401, 404])
def test_a_webhook_that_is_gone_is_not_called_again_until_the_gm_asks(discord, clock, answer):
    table = hooked()
    discord.replies = [(answer, {}, "")]
    say(table, "a")
    say(table, "b")
    assert (discord.heard(), status(table).suspended) == (["a"], True)
    table.play_week()
    clock.skip(days=1)
    assert discord.heard() == []
    table.do(webhooks.send_test)
    assert discord.heard()
    assert not status(table).suspended


def test_a_message_that_is_refused_does_not_hold_up_the_next(discord):
    table = hooked()
    discord.replies = [(400, {}, "")]
    say(table, "a" * 5000)
    say(table, "b")
    assert discord.heard() == ["a" * 2000, "b"]


def test_a_notice_that_another_process_has_claimed_is_sent_only_if_that_one_dies(discord, clock, monkeypatch):
    say(hooked(), "a")
    with monkeypatch.context() as patch:
        patch.setattr("campaigns.notifications.discord.post", lambda *args: sys.exit())
        with pytest.raises(SystemExit):
            sender.send_next()
    clock.skip(seconds=sender.LEASE.seconds - 1)
    assert discord.heard() == []
    clock.skip(seconds=1)
    assert discord.heard() == ["a"]


def test_nothing_that_waited_goes_to_a_replaced_webhook(discord):
    table = hooked()
    say(table, "a")
    hooked(table)
    assert discord.heard() == []


def test_a_message_has_a_limit(discord):
    say(hooked(), "a" * 50_000)
    assert discord.heard()[composing.MAX_PARTS - 1 :] == ["The rest is in the chronicle."]


def test_an_error_is_logged_without_the_address(monkeypatch, caplog):
    def broken(url, *_):
        raise ValueError(url)

    monkeypatch.setattr(discord, "post", broken)
    table = hooked()
    say(table, "a")
    sender.send_next()
    assert "ValueError" in caplog.text
    assert TOKEN not in caplog.text
    assert "went wrong" in status(table).failure


def test_the_sweep_keeps_what_would_be_sent_again(clock):
    table = hooked()
    for _ in range(2):
        table.play_week()
    clock.skip(days=31)
    outbox.delete_old_notices()
    assert sorted(Notice.objects.values_list("kind", "week")) == [("open", 6), ("open", 7), ("story", 6)]
