"""A game under way, with the browser's own Back and Forward."""

import pytest
from playwright.sync_api import expect

from campaigns.core.store import Store
from campaigns.models import Campaign

pytestmark = pytest.mark.django_db(transaction=True)


def is_at(page, step):
    expect(page.locator("[aria-current=step]")).to_have_text(step)
    page.wait_for_load_state()


def go_on(page, *steps):
    for step in steps:
        page.get_by_role("button", name="Next", exact=True).click()
        is_at(page, step)


def begin(gm):
    gm.go("/start/figures/")
    gm.page.locator("[name=name]").fill("Night Owls")
    gm.page.get_by_role("radio", name="Secrecy").check()
    return gm.page


def test_what_is_changed_between_back_and_forward_is_in_the_campaign(gm):
    page = begin(gm)
    go_on(page, "Its figures", "The story so far", "Where it stands", "Officers and teams")
    page.locator("[name=officers-0-name]").fill("Gone")
    go_on(page, "The rest")
    page.go_back()
    page.get_by_role("button", name="Remove").click()
    for _ in range(3):
        page.go_back()
    page.locator("[name=treasury]").fill("777")
    for _ in range(4):
        page.go_forward()
    page.get_by_role("button", name="Start the campaign").click()
    page.wait_for_url("**/c/*/**")
    saved = Store(Campaign.objects.get(name="Night Owls")).saved
    assert (saved.treasury, saved.officers) == (77_700, ())
    assert page.evaluate("localStorage.length") == 0


def test_back_reopens_a_refused_step_and_clearing_every_step_clears_its_draft(gm):
    page = begin(gm)
    go_on(page, "Its figures")
    page.locator("[name=treasury]").fill("lots")
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.get_by_text("1 field below needs another look")).to_be_visible()
    page.get_by_role("link", name="About Rookery").click()
    page.go_back()
    expect(page.locator("[name=treasury]")).to_have_value("lots")

    gm.go("/start/figures/")
    page.get_by_role("button", name="Clear every step").click()
    expect(page.get_by_text("Every step is blank again.")).to_be_visible()
    page.get_by_role("radio", name="Secrecy").check()
    go_on(page, "Its figures")
    expect(page.locator("[name=treasury]")).to_have_value("10")
