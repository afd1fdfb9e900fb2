"""On a phone: with large text, and on the home screen."""

import json
from io import BytesIO
from urllib.parse import urljoin

import pytest
from PIL import Image

from tests.browser.audit import large_text_faults

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]


def test_large_text_breaks_no_word(table, gm):
    for path in ("", "roster/", "roster/officers/new/"):
        gm.go(table.url(path))
        assert large_text_faults(gm.page) == []
    gm.page.locator("main h2, main label").first.evaluate("label => label.style.width = '1em'")
    assert "broken word" in large_text_faults(gm.page)[0]


def test_the_site_can_be_added_to_a_home_screen(player):
    page = player.page
    assert not page.evaluate("performance.getEntriesByType('resource').some(({ name }) => name.includes('/icons/'))")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    icons = {icon["src"]: icon["sizes"] for icon in json.loads(found["data"])["icons"]}
    icons[page.locator("[rel=apple-touch-icon]").get_attribute("href")] = "180x180"
    for address, size in icons.items():
        image = Image.open(BytesIO(page.request.get(urljoin(found["url"], address)).body()))
        assert f"{image.width}x{image.height}" == size
