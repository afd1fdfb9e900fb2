"""What forecasts do to other people's pages."""

import threading
from time import sleep

from msgspec.structs import replace

from campaigns.models import Campaign, User
from campaigns.orders.services import queue_order, set_repeats
from campaigns.setup.services import start_campaign
from campaigns.write import write_campaign

from .long_campaign import new_user
from .rules import FOUR_ORDERS, RANK_TEN, game_of
from .server import Server
from .visitor import Visitor, milliseconds

_SAMPLES = 150


def _campaign(gm: User, supporters: int) -> Campaign:
    sheet, four = game_of(RANK_TEN, FOUR_ORDERS)
    campaign = start_campaign(gm, replace(sheet, supporters=supporters), "quick")
    for order in four:
        with write_campaign(campaign.pk, gm) as writer:
            set_repeats(writer, queue_order(writer, order), repeats=True)
    return campaign


def beside_forecasts() -> None:
    gm = new_user()
    own, *others = (_campaign(gm, 160 + number) for number in range(41))
    with Server() as server:
        reader = Visitor(server.port, gm, own.pk)
        poll = {"Rookery-Revision": reader.get("").find(r'data-revision="(\w+)"')}

        def measure() -> dict[str, float]:
            asked = {"a poll": ("", poll), "the dashboard": ("", {}), "the week page": ("orders/", {})}
            return {name: milliseconds([reader.get(*ask) for _ in range(_SAMPLES)]) for name, ask in asked.items()}

        measure()
        usual, stop, finished = measure(), threading.Event(), list[Visitor]()

        def ask(visitors: list[Visitor]) -> None:
            for visitor in visitors:
                while not stop.is_set() and visitor.get("forecast/long/grow/", {"HX-Request": "true"}).status == 204:
                    sleep(0.3)
                if not stop.is_set():
                    finished.append(visitor)

        visitors = [Visitor(server.port, gm, campaign.pk) for campaign in others]
        askers = [threading.Thread(target=ask, args=[visitors[place::4]]) for place in range(4)]
        for asker in askers:
            asker.start()
        sleep(1)
        busy = measure()
        stop.set()
        for asker in askers:
            asker.join()
    print(f"Four people waited on long views throughout, and {len(finished)} were finished")
    for name, time in usual.items():
        print(f"  {name}: {time:.1f} ms usually, {busy[name]:.1f} ms meanwhile ({busy[name] / time:.2f} times)")
