"""What start.js does for every page: it closes after a logout, and spares an old browser the scripts."""

import re

from playwright.sync_api import expect

LOGIN = re.compile("/login/")


def log_out(person, page):
    page.goto(person.site + "/account/")
    page.get_by_role("button", name="Log out").click()
    page.wait_for_url(LOGIN)


def test_a_logout_clears_the_other_tabs(gm):
    log_out(gm, gm.page.context.new_page())
    expect(gm.page).to_have_url(LOGIN)


def test_a_page_that_the_browser_kept_does_not_come_back(table, gm):
    """Over plain HTTP, Safari keeps a page for Back in spite of `no-store`. Here Chromium is given such a copy."""
    address = gm.site + table.url()
    kept = gm.page.request.get(address)
    log_out(gm, gm.page)
    gm.page.route(address, lambda route: route.fulfill(response=kept), times=1)
    gm.page.evaluate("address => { location.href = address + '#kept' }", address)
    expect(gm.page).to_have_url(re.compile(re.escape(f"/login/?next={table.url()}")))
    gm.log_in_by_form(table.gm, table.url())
    gm.catch_up()


def test_an_old_browser_is_told_so_and_its_forms_work(table, player):
    page = player.page
    page.add_init_script("delete AbortSignal.timeout; delete HTMLFormElement.prototype.requestSubmit")  # Safari 15
    page.reload()
    expect(page.locator("#notices")).to_contain_text("This browser is too old")
    before = table.revision()
    with page.expect_response(lambda response: response.request.method == "POST") as sent:
        page.get_by_role("button", name="I’m ready").click()
    assert sent.value.status == 302
    assert table.revision() > before
    expect(page.locator("#offline")).to_be_hidden()
