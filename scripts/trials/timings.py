"""How long each request takes, against a bare view."""

from collections import defaultdict

from campaigns.resolution.services import play_on
from campaigns.rewind import undo
from campaigns.write import write_campaign

from .long_campaign import Group, create_long_campaign, reset_sheet
from .server import Server
from .visitor import Reply, Visitor, milliseconds

_ROUNDS, _WARM_UP = 40, 3
REVISION, STEP_TOKEN = r'data-revision="(\w+)"', r'name="step_token" value="(\w+)"'
Samples = dict[str, list[Reply]]


def _play_a_week(group: Group, gm: Visitor, player: Visitor, samples: Samples) -> None:
    def timed(name: str, reply: Reply) -> Reply:
        samples[name].append(reply)
        samples["the baseline"].append(player.get(f"/baseline/{group.campaign.pk}/"))
        return reply

    timed("queuing an order", player.post("orders/new/lie_low/"))
    timed("the week page, first after a change", player.get(""))
    revision = timed("the week page", player.get("")).find(REVISION)
    assert timed("a poll with nothing new", player.get("", {"Rookery-Revision": revision})).status == 204
    timed("the chronicle", player.get("chronicle/"))
    gm.get("")
    before = timed("the dashboard", gm.get("")).find(STEP_TOKEN)
    timed("resolving a step", gm.post("run/", step_token=before, span="step"))
    after = timed("the dashboard, first after a change", gm.get("")).find(STEP_TOKEN)
    assert after != before
    with write_campaign(group.campaign.pk, group.gm) as writer:
        number = writer.full_sheet.week
        undo.undo_step(writer, writer.campaign.steps.filter(undoable=True).latest("pk").pk)
    whole = gm.post("run/", step_token=gm.get("").find(STEP_TOKEN), span="week")
    with write_campaign(group.campaign.pk, group.gm) as writer:
        if writer.full_sheet.week > number:  # or else it stopped short, and was not a whole week
            samples["a whole week in one click"].append(whole)
        while writer.full_sheet.week == number:
            play_on(writer, "week", defaults=True)
        reset_sheet(writer)


def against_baseline() -> None:
    """Requests alternate between the two campaigns, so that a slow spell of the machine affects both."""
    groups = [create_long_campaign(weeks - _WARM_UP - _ROUNDS // 2) for weeks in (52, 520)]
    short, long = found = [defaultdict[str, list[Reply]](list) for _ in groups]
    with Server() as server:
        visitors = [[Visitor(server.port, user, g.campaign.pk) for user in (g.gm, g.players[0])] for g in groups]
        for number in range(_WARM_UP + _ROUNDS):
            for group, (gm, player), samples in zip(groups, visitors, found, strict=True):
                _play_a_week(group, gm, player, samples if number >= _WARM_UP else defaultdict(list))
    baseline = milliseconds(short["the baseline"] + long["the baseline"])
    print(f"  the baseline: {baseline:.2f} ms")
    for name in sorted(short.keys() - {"the baseline"}):
        time, later = milliseconds(short[name]), milliseconds(long[name])
        print(f"  {name}: {time:.1f} ms, {time / baseline:.1f} × the baseline; {later / time:.2f} × that at 520 weeks")
