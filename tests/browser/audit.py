"""What axe finds on a page in both themes, and what sticks out of the narrowest phone."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.people import LAPTOP

NARROWEST = {"width": 320, "height": 640}
_AXE = Axe().axe_script
_RUN = """async (only) => {
  const options = { resultTypes: ["violations"], preload: false, ...(only && { runOnly: only }) };
  const { violations } = await axe.run(document.querySelector("dialog[open]") ?? document, options);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`);
}"""
# A table may scroll sideways in its own box; nothing else may, and nothing may be cut off by the screen's edge.
_OVERFLOW = """async () => {
  await document.fonts.ready;
  const root = document.querySelector("dialog[open]") ?? document.documentElement;
  const boxes = [root, ...root.querySelectorAll(".scroll")].filter((box) => box.scrollWidth > box.clientWidth + 1);
  const out = [...root.querySelectorAll(":not(.tabled *, svg *, pre *, .sr, .sr *)")].filter((element) => {
    const { left, right } = element.getBoundingClientRect();
    return (left < -1 || right > innerWidth + 1) && element.checkVisibility();
  });
  return [...out.slice(0, 3), ...boxes].map((element) => `overflow: ${element.outerHTML.slice(0, 150)}`);
}"""
# A control's name becomes a property of its form, and would hide a method that htmx or a morph calls.
# Nothing calls focus() on a form.
_SHADOWS = """() => [...document.querySelectorAll("form [name], form [id]")].flatMap(({ name, id }) => [name, id])
  .filter((name) => name !== "focus" && typeof document.createElement("form")[name] === "function")
  .map((name) => `hides the form's own ${name}()`)"""


def faults(page):
    """Every rule on a phone in the light theme; then, on a laptop in the dark, those that colour or width can break."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE)
    page.set_viewport_size(NARROWEST)
    page.emulate_media(color_scheme="light")
    found = page.evaluate(_SHADOWS) + page.evaluate(_OVERFLOW) + page.evaluate(_RUN, None)
    page.set_viewport_size(LAPTOP)
    page.emulate_media(color_scheme="dark")
    return found + page.evaluate(_RUN, ["color-contrast", "link-in-text-block", "scrollable-region-focusable"])
