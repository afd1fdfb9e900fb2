"""One page load, on which a player edits while the GM acts."""

from playwright.sync_api import expect

from campaigns.models import User
from campaigns.orders.services import withdraw_order
from tests.support.pages import client_of, submit


def test_a_player_settles_a_conflict_and_keeps_a_refused_note(table, player):
    gm, page = client_of(table.gm), player.page
    row = table.order("earn_gold", user=User.objects.get(username=player.name), team="Traders")
    url, dialog = table.url(f"orders/{row.pk}/"), page.locator("#dialog")
    change, note = page.locator(f"#order-{row.pk}").get_by_role("link", name="Change"), dialog.locator("[name=note]")
    save = dialog.get_by_role("button", name="Save the order")
    player.open_order("Earn Gold")

    change.click()
    note.fill("Sell the silver")
    submit(gm, url, note="Sell the wine")
    save.click()
    expect(dialog.locator(".conflict")).to_contain_text("Sell the wine")
    expect(dialog.locator(".conflict mark")).to_have_text(["wine", "silver"])
    expect(note).to_have_value("Sell the wine\nSell the silver")
    dialog.get_by_label("keep only what is saved now").check()
    note.fill("Sell the silver and the wine")
    expect(dialog.get_by_label("Keep both")).to_be_checked()
    player.click(save)
    expect(page.locator(f"#order-{row.pk}")).to_contain_text("Sell the silver and the wine")

    change.click()
    note.fill("Keep the wine")
    row.refresh_from_db()
    table.do(withdraw_order, row)
    for _ in range(2):
        with page.expect_response(lambda response: response.request.method == "POST"):
            save.click()
        player.catch_up()
        expect(dialog.locator(".refusal")).to_contain_text("it was withdrawn")
        expect(note).to_have_value("Keep the wine")
