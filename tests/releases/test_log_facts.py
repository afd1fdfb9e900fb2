"""The facts of entries as formats 1 and 2 worded them."""

import pytest

from campaigns.upgrades.log_wording import Known, with_facts
from rebellion.engine.facts import Fact, Facts, Named
from rebellion.engine.log import Entry, Said, Task

NAMES = ["Hawks · North", "“Owl”: a club", "Dock · ordered by Ann", "Net · “Red”", "Salt and Ash"]


def upgraded(entry, name):
    known = Known()
    known.names |= {1: {name}, 2: {f"Lady {name}"}, 3: {"Cut and Run"}}
    known.kinds |= {1: "team", 2: "officer", 3: "team"}
    known.accounts = {"ann"}
    return with_facts(entry, known)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_found_whole(name):
    team, lady = Named(name, 1), Named(f"Lady {name}", 2)
    detail = f"{name} · The mill, east, Redroof · “Go · “now”” · ordered by Lady {name}"
    house = Entry(5, "activity", "order", "activate_safe_house", "Activate Safe House", detail, (1,), (2,))
    facts = Facts(team=team, officer=lady, subject=Named("The mill, east"), variant="redroof", note="Go · “now”")
    assert upgraded(house, name).facts == facts
    upgrade = Entry(5, "activity", "order", "upgrade_team", "Upgrade Team", f"{name} to Thieves · ordered by ann")
    upgrade.swayed_by = (1,)
    assert upgraded(upgrade, name).facts == Facts(account="ann", subject=team, variant="thieves")
    deposit = Entry(5, "upkeep", "transfer", "transfers", "Deposit", f"Lady {name}: Dues: late", (2,))
    assert upgraded(deposit, name).facts == Facts(officer=lady, note="Dues: late")
    rivalry = Entry(5, "event", "event", "rivalry", "Rivalry")
    rivalry.lines = [Said(f"{name} and Cut and Run fall out.", about=(1, 3))]
    assert upgraded(rivalry, name).told("struck") == [Fact("struck", (team, Named("Cut and Run", 3)))]


@pytest.mark.parametrize("words", ["comes to no event", "does not happen"], ids=["format 1", "format 2"])
def test_an_event_that_was_averted(words):
    entry = Entry(5, "event", "chance", "snitch", "Snitch averted")
    entry.lines = [Said(f"Thanks to Wren, it {words}.", about=(4,))]
    entry = upgraded(entry, "")
    assert (entry.facts.event, entry.told("averted")) == ("snitch", [Fact("averted", (Named("Wren", 4),))])


@pytest.mark.parametrize(
    ("kind", "text", "terms"),
    [
        ("rumor", "Give a rumor.", ("",)),
        ("knowledge", "Answer a Knowledge check of 21: Who: and why?", ("21", "Who: and why?")),
        ("special", "Apply the outcome (failed): a Special action", ("failed", "")),
        ("boon", "Rank 6: give each PC 750 gp.", ("6",)),
        ("reminder", "Wren: Pay: in full", ("4", "Pay: in full")),
    ],
)
def test_a_to_do_gets_its_terms(kind, text, terms):
    entry = Entry(5, "upkeep", "upkeep", "reminder", "Reminder", "Wren", (4,), tasks=[Task(kind, text)])
    assert upgraded(entry, "").tasks[0].terms == terms
