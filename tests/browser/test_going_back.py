"""One page load each, on which the GM rewinds while a player reads and writes."""

from playwright.sync_api import expect

from campaigns.models import User


def test_a_rewind_keeps_a_players_order_and_can_be_taken_back(table, gm, player):
    table.play_week()
    table.order("earn_gold", user=User.objects.get(username=player.name), team="Traders", note="Sell the silver")
    gm.go(table.url("chronicle/5/"))
    gm.page.get_by_role("link", name="Rewind to the start of week 5").click()
    gm.page.locator("dialog[open] [name=reason]").fill("We misread a rule")
    gm.click(gm.page.locator("dialog[open] .primary"))
    gm.go(table.url())
    expect(gm.page.locator("#rewound")).to_contain_text("Rewound from week 6")

    player.catch_up()
    kept = player.page.locator("#later")
    for words in ("Sell the silver", "Kept for week 6", "From before the rewind"):
        expect(kept).to_contain_text(words)
    player.transfer(copper="12,5")

    gm.press("Take back the rewind")
    expect(gm.page.locator("#undo")).to_contain_text("Undo The week ends")
    player.catch_up()
    expect(kept).to_have_count(0)
    expect(player.open_order("Earn Gold")).to_contain_text("Sell the silver")
    expect(player.page.locator("main")).to_contain_text("deposits 12.50 gp")
    assert table.sheet.week == 6
