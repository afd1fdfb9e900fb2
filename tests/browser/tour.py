"""A campaign with something awkward on every page, and the address of every page and dialog in it."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

from campaigns.chronicle import journal
from campaigns.city.services import write_notepad
from campaigns.groups.services import set_share_link, set_table_link
from campaigns.orders.services import add_comment
from campaigns.resolution import todos
from campaigns.secrets.services import write_gm_note
from tests.support.custom_actions import stage_custom_action
from tests.support.pages import HTMX, ready
from tests.support.routes import KEYS, addresses_in
from tests.support.story import stage_story
from tests.support.table import SHEET, Table

WORD = "Llanfairpwllgwyngyllgogerychwyrndrobwll"
OFFICER, TEAM, ALLY = f"Isolde {WORD}", f"The Honourable {WORD}", f"Widow {WORD}"


class Stop(NamedTuple):
    url: str
    is_dialog: bool = False


class Parts(HTMLParser):
    """Each kind of element with the kind that holds it, and each kind that holds the long name."""

    def __init__(self, html):
        super().__init__()
        self.found, self.open = set(), [None]
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        kind = (tag, dict(attrs).get("type"), dict(attrs).get("class"))
        self.found.add((self.open[-1], kind))
        if tag not in ("br", "hr", "img", "input", "link", "meta"):
            self.open.append(kind)

    def handle_endtag(self, tag):
        if self.open[-1] and self.open[-1][0] == tag:
            self.open.pop()

    def handle_data(self, data):
        if WORD in data:
            self.found.add((self.open[-1], WORD))


class Tour:
    """In its second week, with an order paused on its check."""

    def __init__(self):
        table = self.table = Table(
            name=f"Ravens of {WORD}",
            supporters=35,
            treasury=123456,
            officers=[*SHEET["officers"], {"name": OFFICER, "role": "strategist", "level": 4}],
            teams=[*SHEET["teams"], {"name": TEAM, "kind": "merchants"}],
            allies=[{"name": ALLY, "perks": [{"perk": "no_shortage"}]}, {"name": "Spy", "hidden": True}],
            effects=[{"event": "sickness"}],
            caches=[{"place": WORD, "size": "minor"}],
            start_date={"year": 4715, "month": 3, "day": 2, "weekday": 1},
        )
        player = self.player = table.player(OFFICER)
        player.username = WORD[:30]
        player.save()
        table.gm.email, table.gm.unconfirmed_email = f"{WORD}@{WORD}.{WORD}", f"{WORD * 2}@{WORD}.{WORD}"
        table.gm.save(update_fields=["email", "unconfirmed_email"])
        table.order("earn_gold", team=TEAM, user=player)
        table.reach("chance")
        table.choose_event("diminished_peril")
        table.reach("end")
        table.comment_on_event(WORD * 2, user=player)
        table.type(None)
        table.order("earn_gold", team=TEAM, user=player)
        order = table.order("recruit_supporters", note=WORD * 2, user=player)
        table.do(add_comment, order, WORD * 2, user=player)
        table.reach("order")
        table.type(10)
        table.type(15)
        assert table.state().paused
        entry = table.campaign.log.filter(kind="order").first()
        for subject, number in (("campaign", 0), ("week", 6), ("entry", entry.pk), ("member", table.id(ALLY))):
            table.do(write_gm_note, subject, number, WORD * 2)
        table.do(write_notepad, f"{WORD * 2}\n\n    {WORD * 2}")
        table.do(set_share_link, on=True)
        table.do(set_table_link, on=True)
        stage_custom_action(table)
        stage_story(table, WORD)
        table.do(journal.add_note, 5, f"# Diary\n\n{WORD * 2}\n\n    {WORD * 2}", user=player)
        table.order("earn_gold", team="Traders", user=player)
        todo = todos.waiting(table.state()).first()
        self.url = addresses_in(table, action_id="recruit_team", entry_id=entry.pk, todo_id=todo.pk)
        self.seen_parts = set()

    def urls(self):
        yield from map(self.url, KEYS)
        yield from (self.url("entry-new", kind=kind) for kind in ("teams", "allies", "effects"))
        yield self.url("entry", kind="teams", number=self.table.id(TEAM))
        yield self.url("event-passage", event_id="diminished_peril")
        yield "/nowhere/"
        yield self.url("chronicle") + "?q=gold"
        yield self.url("roster") + f"?as={self.table.membership(self.player).pk}"

    def stops(self, client):
        """What that client can open. A page or dialog is left out if earlier stops, anyone's, had all its parts."""
        found = {}
        for url in self.urls():
            page = ready(client, url)
            if page.status_code in (302, 405) or "text/html" not in page.headers["Content-Type"]:
                continue
            fragment = client.get(url, headers=HTMX | {"HX-Target": "dialog-body"})
            if re.match(r'\s*<div class="head"><h2 id="dialog-title"', fragment.text):
                found[Stop(url, is_dialog=True)] = Parts(fragment.text).found
                if url != self.url("transfer"):  # one page that only frames a dialog's content stands for all
                    continue
            found[Stop(url)] = Parts(page.text).found
        stops = []
        for stop in sorted(found, key=lambda stop: -len(found[stop])):
            if not found[stop] <= self.seen_parts:
                stops.append(stop)
                self.seen_parts |= found[stop]
        return stops
