"""Someone with no mouse."""

from playwright.sync_api import expect

_MOST_TABS = 300


def tab_to(page, control):
    expect(control).to_be_visible()
    target = control.element_handle()
    for _ in range(_MOST_TABS):
        if target.evaluate("control => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def enter(person):
    """Send the form that has the focus. Afterwards the focus must be somewhere that can be seen."""
    with person.page.expect_response(lambda response: response.request.method == "POST") as sent:
        person.page.keyboard.press("Enter")
    assert sent.value.status == 204
    person.catch_up()
    expect(person.page.locator("#page :focus:not(:disabled)")).to_be_visible()


def press(person, control):
    person.catch_up()
    tab_to(person.page, control)
    enter(person)
