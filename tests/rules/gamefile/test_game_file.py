"""Bad files, and files as people save them."""

import json
from random import Random

import pytest

from rebellion.gamefile import nodes
from rebellion.gamefile.reader import read_game
from rebellion.gamefile.sheet_writer import write_game
from tests.support.build import (
    ally,
    case,
    cases,
    do,
    encoded,
    game,
    lasting,
    officer,
    perk,
    play,
    refused,
    seen,
    team,
    week,
)
from tests.support.chaos import random_file

UNREAD = {"week": None, "order": None}
WRONG_FILE = "This is not a game file or a campaign’s export. Rookery needs a JSON file, saved as UTF-8."
PLAIN = game(week(do("earn_gold", "Café"), d20=[10]), treasury=1200.5, teams=[team("Café", "merchant_lords")])
TEXT = json.dumps(PLAIN, indent=2, ensure_ascii=False)


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (b" \n", "The file is empty."),
        (b'{\n"sheet": {"focus": "secrecy",}}', "line 2"),
        (b"\x89PNG\x81\x8d", WRONG_FILE),
        (b"%PDF-1.7\n\x81", WRONG_FILE),
        (b"SQLite format 3\0", WRONG_FILE),
        (b"PK\x05\x06" + bytes(18), WRONG_FILE),
        (b"<!doctype html>", WRONG_FILE),
        (bytes(range(128, 255)), WRONG_FILE),
        (b"{\\rtf1 Ravens}", WRONG_FILE),
        (b"week,rank\n1,1\n", WRONG_FILE),
        (b'"week";"rank"\n1;1\n', WRONG_FILE),
        (b"1,2\n", WRONG_FILE),
        (b'```json\n{"sheet": {}}\n```', "not valid JSON: expecting value (line 1, column 1)"),
        (b'// Our game\n{"sheet": {}}', "not valid JSON: expecting value (line 1, column 1)"),
        ({"name": "left-pad"}, "This JSON file is not a game file or a campaign’s export. It has no “sheet”"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "far too long"),
        (b"[]", "A game file must be an object"),
        (b'{"sheet": {}, "sheet": {}}', "“sheet” stands twice"),
        (b'{"sheet": {"focus": "secrecy", "week": NaN}}', "sheet.week: This must be a number."),
        (b'{"sheet": {"focus": "secrecy", "week": 1e999}}', "sheet.week: This number is far too large."),
        ({}, "sheet.focus: This is required."),
        ({"shet": {}}, "“shet” is an unknown key. Did you mean “sheet”?"),
        (game(preset="full"), "preset: “full” is unknown. It can be quick or guide."),
        (game(options={"influence_lore": True}), "options: “influence_lore” is an unknown key."),
        (game(options={"influence_law": "maybe"}), "options.influence_law: This must be true or false."),
        (game(rank=21), "sheet.rank: This must be from 1 to 20, not 21."),
        (game(rank=2.5), "sheet.rank: This must be a whole number"),
        (game(rank=True), "sheet.rank: This must be a number."),
        (game(notoriety=101), "sheet.notoriety: This must be from 0 to 100"),
        (game(population=24), "sheet.supporters: Supporters cannot outnumber"),
        (game(treasury=-1), "sheet.treasury: This cannot be negative."),
        (game(treasury=1.005), "sheet.treasury: Gold has at most two decimals"),
        (game(treasury="1234,567"), "Use a point for decimals."),
        (game(name="x" * 81), "sheet.name: This is limited to 80 characters."),
        (game(name="a\0b"), "sheet.name: This text holds a character"),
        (game(name="\ud800"), "sheet.name: This text holds a character"),
        (game(teams={}), "sheet.teams: This must be a list"),
        (game(teams=["A"]), "sheet.teams[1]: This must be an object"),
        (game(teams=[team("A"), team("a")]), "sheet.teams[2].name: The name a is already taken."),
        (game(teams=[team("A", "spys")]), "Did you mean “spies”?"),
        (game(teams=[team("A", tier=2)]), "sheet.teams[1].tier: Only a unique team"),
        (game(teams=[team("A", manager="Odo")]), "sheet.teams[1].manager: “Odo” is not on the sheet."),
        (game(officers=[officer(str(n)) for n in range(201)]), "sheet.officers: This list is limited to 200"),
        (game(allies=[ally({"prek": "bonus"})]), "sheet.allies[1].perks[1]: “prek” is an unknown key."),
        (game(allies=[ally(perk("upkeep", figure="treasury", change="lots"))]), "change: “lots” is neither"),
        (game(allies=[ally(perk("upkeep", figure="treasury", change="101d6"))]), "change: Dice are limited"),
        (game(allies=[ally(perk("bonus", to="all", value=1, movable=True))]), "to: “all” is unknown."),
        (game(allies=[ally(perk("bonus", to="all", value=101))]), "perks[1].value: This must be from -100 to 100"),
        (game(allies=[ally(perk("reroll", check="secrecy", id=1))]), "perks[1]: “id” is an unknown key."),
        (game(allies=[ally(perk("reminder", text=" "))]), "perks[1].text: This is required."),
        (game(allies=[ally(perk("manager_grants", actions=[]))]), "actions: This needs at least one action."),
        (game(effects=[{"event": "snitch"}]), "sheet.effects[1].event: Snitch is over at once"),
        (game(effects=[lasting("all_is_calm")]), "cannot be persistent"),
        (game(effects=[lasting("sickness")] * 2), "sheet.effects[2].event: Sickness is already persistent."),
        (game(effects=[{"event": "rivalry"}]), "names two different teams"),
        (game(effects=[{"event": "failed_protest"}]), "sheet.effects[1].modifier: This is required."),
        (game(week(do("earn_money"))), "weeks[1].orders[1].action: “earn_money” is unknown."),
        (game(week({"acton": "lie_low"})), "weeks[1].orders[1]: “acton” is an unknown key. Did you mean “action”?"),
        (game(week({"target": "A"})), "weeks[1].orders[1].action: This is required."),
        (game(week(), week(do("lie_low", site="X"))), "weeks[2].orders[1]: “site” is an unknown key."),
        (game(week(twenty=[1])), "weeks[1].dice: “twenty” is an unknown key."),
        (game(week(event={"choose": 3})), "weeks[1].event.choose: This must be from 1 to 2"),
        (game(week(event={"mitigate": {"sicknes": 20}})), "Did you mean “sickness”?"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_place_and_cause(file, words):
    result = play(file)
    assert result["refused"] == UNREAD
    assert words in result["message"]


@pytest.mark.parametrize("name", ["Zoë 🐦", "Łódź", "×−×½", "Ærø—ß", "龍の巣", "ÉÈÀ", "†‡§¶", "coding: latin-1"])
def test_utf8_is_never_taken_for_another_encoding(name):
    data = json.dumps(game(name=name), ensure_ascii=False).encode()
    assert nodes.read_json(data)["sheet"]["name"].value == name


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("week,rank\n%s", WRONG_FILE),
        ('{"sheet": {},%s\n"weeks": [,]}', "(line 2)"),
        ('{"sheet": {},%s"sheet": {}}', "“sheet” stands twice"),
        ('{"sheet": {"rank": 1,%s"rank": 2}}', "“rank” stands twice"),
        ('{"sheet": {"focus": "secrecy", "teams": [%s{"nam": "A"}]}}', "sheet.teams[1]: “nam” is an unknown key."),
        ('{"sheet": {"focus": "%s"}}', "far too long"),
    ],
)
def test_a_large_file_is_refused_with_place_and_cause(text, words):
    assert words in play((text % (" " * 3_000_000)).encode())["message"]


def test_a_large_file_means_what_a_small_one_does():
    text = TEXT.replace('"dice": {', '"dice": {"d4": null,%s').replace('"teams": [', '"teams": [%s')
    assert play((text % ((" " * 3_000_000,) * 2)).encode()) == play(PLAIN)


def test_a_trait_with_another_label_is_read_as_it_was_written():
    trait = perk("bonus", to="loyalty", value=1, label="Bookworm", trait="Historian of the Rebellion")
    sheet = read_game(encoded(game(allies=[ally(trait)]))).sheet
    assert write_game(sheet, "quick")["sheet"]["allies"][0]["perks"] == [trait]


def test_a_file_that_is_too_large(monkeypatch):
    monkeypatch.setattr(nodes, "MAX_BYTES", 10)
    assert "larger than" in play(game())["message"]


@cases(
    case("dice run out", refused("another d100", week=6), week(), week(d100=[])),
    case("in an order too", refused("another d20"), week(do("earn_gold", "A")), teams=[team("A")]),
    case("an impossible face", refused("A d100 cannot show 0"), week(d100=[0])),
    case("a pick left over", refused("the pick “A”"), week(picks="A")),
    case("choices that never come up", {"treasury": 500}, week(event={"pay": True, "mitigate": {"sickness": 20}})),
)
def test_dice_picks_and_choices(file, expect):
    assert seen(file, expect) == expect


@pytest.mark.parametrize(
    "data",
    [
        *(pytest.param(TEXT.encode(name), id=name) for name in ("utf-8-sig", "utf-16", "cp1252")),
        *(
            pytest.param(TEXT.replace(old, new, count).encode(), id=id)
            for id, old, new, count in (
                ("windows line ends", "\n", "\r\n", -1),
                ("a number as text", "1200.5", '"1,200.50"', 1),
                ("a whole number with a point", '"rank": 4', '"rank": 4.0', 1),
                ("an id as a title", "merchant_lords", " Merchant Lords", 1),
                ("a name in capitals", "Café", "CAFÉ ", 1),
                ("a combining accent", "é", "e\u0301", 1),
                ("a flag as text", '"week": 5', '"week": 5, "quiet": "False"', 1),
                ("a null", '"week": 5', '"week": 5, "allies": null', 1),
                ("notes", "{", '{"about": 1, "expect": {"anything": []},', 1),
            )
        ),
    ],
)
def test_a_file_as_people_save_it(data):
    result = play(data)
    assert (result["treasury"], result["rank"], len(result["teams"])) == (1233.5, 4, 1)


@pytest.mark.parametrize(
    ("change", "d6", "left"), [("−1D6", [4], 6), ("- 2d6 + 1", [4, 4], 3), ("d6", [4], 14), (-3, [], 7)]
)
def test_dice_as_people_write_them(change, d6, left):
    played = week(attrition=False, d20=[19], d6=[*d6, 1])
    assert play(game(played, allies=[ally(perk("upkeep", figure="notoriety", change=change))]))["notoriety"] == left


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def test_no_wrong_value_anywhere_crashes():
    junk = (None, True, -1, 0, 1.5, 10**14, "", "x", "{0}", [], [None], [[]], {}, {"x": 1})
    refusals = 0
    for seed in range(1500):
        random = Random(seed)
        choices = {"upkeep": {"end": {"sickness": 9}, "restore": ["Team 1"]}, "event": {"choose": 1}}
        file = random_file(random) | {"weeks": [{"orders": [do("lie_low")], "dice": {"d20": [9]}, **choices}]}
        holder, key = random.choice(list(_places(file)))
        holder[key] = random.choice(junk)
        result = play(file, random=random)
        refusals += "refused" in result
        assert "week" in result or result["message"].endswith((".", "?")), seed
    assert 0 < refusals < 1500
