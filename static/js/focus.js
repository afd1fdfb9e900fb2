// Keeps a keyboard's place when the control that had the focus is replaced, hidden or disabled.
const CONTROLS = "a[href], button, input, select, textarea, summary";

const isUsable = (node) => node?.isConnected && node !== document.body && !node.disabled
  && node.getClientRects().length > 0 && !node.closest("details:not([open]) > :not(summary)");
const nameOf = (node) => [node.tagName, node.name, node.ariaLabel ?? node.textContent].join();

// From one question to the next, so that a week can be typed in without reaching for the mouse.
function nextAnswer(from) {
  return (from.matches("input") && document.querySelector(".throw input.field")) || document.querySelector(".throw button");
}

// A heading, not just any button nearby: a second press of Enter must not do something else.
function* successors(from, name, around) {
  yield from;
  if (from.id) yield document.getElementById(from.id);
  if (around.some((box) => box.matches(".throw"))) yield nextAnswer(from);
  for (const box of around.filter((box) => box.isConnected)) {
    yield* [...box.querySelectorAll(CONTROLS)].filter((control) => nameOf(control) === name);
    yield* box.querySelectorAll(":scope > summary, h1, h2, h3");
  }
}

// Call this before a change, and what it returns after.
export function holdFocus() {
  const from = document.activeElement;
  if (!from || from === document.body) return () => {};
  const [name, around] = [nameOf(from), []];
  for (let box = from.parentElement; box; box = box.parentElement) around.push(box);
  return () => {
    if (isUsable(document.activeElement)) return;
    for (const next of successors(from, name, around)) {
      if (!isUsable(next)) continue;
      if (next.tabIndex < 0) next.tabIndex = -1;
      next.focus({ preventScroll: true });
      if (document.activeElement === next) return;
    }
  };
}
