"""The part of the benchmark that exports and imports long campaigns."""

from random import Random
from time import process_time

from campaigns.export import exporting, importing, reading
from campaigns.models import Campaign, User
from campaigns.orders.services import queue_order, set_repeats
from campaigns.resolution.services import play_on
from campaigns.setup.services import start_campaign
from campaigns.write import write_campaign
from rebellion.gamefile.nodes import read_json

from .long_campaign import new_user
from .rules import FOUR_ORDERS, RANK_TEN, game_of

_WEEKS = (100, 300, 1000)


def round_trips() -> None:
    gm, random = new_user(), Random(1)
    sheet, four = game_of(RANK_TEN, FOUR_ORDERS)
    campaign = start_campaign(gm, sheet, "quick")
    for order in four:
        with write_campaign(campaign.pk, gm) as writer:
            set_repeats(writer, queue_order(writer, order), repeats=True)
    for weeks in _WEEKS:
        while campaign.week < sheet.week + weeks:
            with write_campaign(campaign.pk, gm) as writer:
                play_on(writer, "week", random, defaults=True)
            campaign = writer.campaign
        print(f"{weeks:,} weeks, {campaign.log.count():,} entries: {_round_trip(campaign, gm)}", flush=True)


def _round_trip(campaign: Campaign, gm: User) -> str:
    start = process_time()
    content = exporting.export_campaign(campaign.pk)
    exported = process_time()
    read = reading.read_archive(read_json(content))
    checked = process_time()
    copy = importing.import_campaign(read, gm)
    saved = process_time()
    assert exporting.export_campaign(copy.pk) == content
    return (
        f"{len(content) / 2**20:.1f} MB, export {exported - start:.2f} s, "
        f"import {saved - exported:.2f} s (of which checking {checked - exported:.2f} s)"
    )
