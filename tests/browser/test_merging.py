"""Two people write in the notepad at once."""

from playwright.sync_api import expect

from campaigns.city.services import write_notepad


def test_a_restored_draft_is_merged_and_so_is_a_draft_of_the_clash(table, gm, player):
    def write(person, text):
        person.go(table.url("city/"))
        person.page.locator("a[href$='/notepad/']").first.click()
        person.page.locator("#dialog textarea").fill(text)

    table.do(write_notepad, "Buy rope\nSee the tailor")
    page = player.page
    box, save = page.locator("#dialog textarea"), page.locator("#dialog .primary")
    write(player, "Buy rope\nSee the baker\nSleep")
    write(gm, "Wake\nBuy rope\nSee the smith")
    gm.click(gm.page.locator("#dialog .primary"))
    page.reload()
    expect(box).to_have_value("Buy rope\nSee the baker\nSleep")
    save.click()
    expect(box).to_have_value("Wake\nBuy rope\nSee the smith\nSee the baker\nSleep")
    box.fill("Buy rope\nSee the smith and the baker\nSleep")
    page.reload()
    expect(box).to_have_value("Buy rope\nSee the smith and the baker\nSleep")
    player.click(save)
    assert table.reader().campaign.notepad == "Buy rope\nSee the smith and the baker\nSleep"
