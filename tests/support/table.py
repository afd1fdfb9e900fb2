"""A campaign that is played through the site's services, each call a request of its own."""

from contextlib import contextmanager
from dataclasses import replace

from campaigns.backups.audit import audit
from campaigns.chronicle.events import add_comment
from campaigns.chronicle.stories import event_row
from campaigns.core.reader import membership_info, uncached_reader
from campaigns.core.state import CampaignState
from campaigns.orders import requests
from campaigns.orders.services import queue_order
from campaigns.resolution.services import answer_question, overrule
from campaigns.rewind import undo
from campaigns.rewind.services import open_rewind, rewind_to, rewind_token, take_back_rewind
from campaigns.roster.services import hand_over_officer
from campaigns.write import write_campaign
from rebellion.edits import overrides
from rebellion.engine.questions import Answer, Choice, Pick, Roll
from rebellion.gamefile.nodes import named
from rebellion.sheet.orders import Order, Request
from tests.support.factories import CampaignFactory, MembershipFactory

SHEET = {
    "week": 5,
    "rank": 4,
    "max_rank": 10,
    "focus": "secrecy",
    "supporters": 23,
    "treasury": 500,
    "notoriety": 10,
    "officers": [
        {"name": "Isolde", "role": "demagogue", "level": 4, "cha": 3},
        {"name": "Corvin", "role": "spymaster", "level": 4, "dex": 4, "cha": 1},
        {"name": "Brannoch", "role": "partisan", "level": 4, "str": 2, "cha": -1},
    ],
    "teams": [{"name": "Traders", "kind": "merchants"}, {"name": "Herons", "kind": "sneaks"}],
}


def middling(now):
    question = now.pause and now.pause.question
    if isinstance(question, Choice | Pick):
        return question.options[0].id
    if isinstance(question, Roll):
        return 100 if now.step.id == "chance" else question.dice.count
    return 10 if question else None


def typed(given):
    """A number is a die or a sum, text is a choice, and None goes on where there is no question."""
    if given is None:
        return None
    return Answer(choice=given) if isinstance(given, str) else Answer(total=given, typed=True)


class Table:
    def __init__(self, campaign=None, preset="quick", options=None, **sheet):
        self.campaign = campaign or CampaignFactory(preset=preset, options=options or {}, sheet=SHEET | sheet)
        self.gm = self.campaign.memberships.get(is_gm=True).user

    def state(self):
        return CampaignState.load(self.campaign.pk)

    def membership(self, user=None):
        return self.campaign.memberships.get(user=user or self.gm)

    def reader(self, user=None):
        """Past the cache, since tests also change rows directly."""
        row = self.membership(user)
        return replace(uncached_reader(self.state(), is_gm=row.is_gm), membership=membership_info(row))

    def revision(self, user=None):
        campaign = self.state().campaign
        return campaign.revision - (0 if self.membership(user).is_gm else campaign.unseen_writes)

    @contextmanager
    def writing(self, user=None):
        with write_campaign(self.campaign.pk, user or self.gm) as writer:
            yield writer

    def do(self, service, *args, user=None, **kwargs):
        with self.writing(user) as writer:
            return service(writer, *args, **kwargs)

    def url(self, path=""):
        return f"/c/{self.campaign.pk}/{path}"

    @property
    def sheet(self):
        return self.state().full_sheet

    @property
    def now(self):
        return self.state().attempt()

    def member(self, name):
        sheet = self.sheet
        return named(sheet.officers + sheet.teams + sheet.allies + sheet.effects, name)

    def ally(self, name):
        """`member` finds the officer first, if the ally is one."""
        return named(self.sheet.allies, name)

    def id(self, name):
        return self.member(name).id

    def player(self, officer=None):
        with self.writing() as writer:
            user = MembershipFactory(campaign=self.campaign).user
            if officer:
                hand_over_officer(writer, self.member(officer), user.pk)
        return user

    def order(self, action, user=None, **fields):
        for key in ("team", "target", "officer", "manager"):
            if isinstance(fields.get(key), str):
                fields[key] = self.id(fields[key])
        return self.do(queue_order, Order(action, **fields), user=user)

    def ask(self, step, name, user=None, **fields):
        """A move's `perk` is given by its place, and is the first by default."""
        if step == "move":
            fields["perk"] = self.member(name).perks[fields.get("perk", 0)].id
        return self.do(requests.queue_request, Request(step, self.id(name), **fields), user=user)

    def type(self, *answers):
        for given in answers:
            self.do(answer_question, typed(given))

    def reach(self, step):
        """Play on to that step in one write, with middling dice, no event and the first of every choice."""
        with self.writing() as writer:
            while (now := writer.attempt()).step.id != step:
                answer_question(writer, typed(middling(now)))

    def choose_event(self, event, reason="The story needs it"):
        self.do(overrule, lambda game: overrides.choose_event(game, event, reason))

    def comment_on_event(self, text, user=None):
        """On the last one."""
        event = event_row(self.reader(user), self.campaign.log.filter(kind="event").last().pk)
        self.do(add_comment, event, text, user=user)

    def upkeep(self):
        self.type(10, 1)

    def quiet_end(self):
        """From an Activity phase with nothing left to do, to the next week."""
        if self.now.step.id == "close":
            self.type(None)
        self.type(100, None)

    def undo(self):
        return self.do(undo.undo_step, undo.last_step(self.state()).pk)

    def play_week(self):
        self.reach("end")
        self.type(None)

    def rewind(self, week):
        self.do(rewind_to, self.campaign.weeks.get(number=week), "Once more", rewind_token(self.state()))

    def take_back(self):
        self.do(take_back_rewind, open_rewind(self.state()).pk)

    def log(self, **filters):
        return [row.entry for row in self.campaign.log.filter(**filters)]

    def assert_adds_up(self):
        assert audit(self.state().campaign) == []
