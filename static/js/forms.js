// The dialog, the parts that load by themselves, and what follows a form that htmx sent.
import { holdFocus } from "./focus.js";
import { refresh } from "./live.js";
import { clearNotices, showModal } from "./notices.js";
import "./failures.js";
import "./plain.js";

const dialog = document.getElementById("dialog");

let restoreFocus = () => {};
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.shouldSwap && !detail.target.matches("[data-lazy]") && detail.target.contains(document.activeElement)) restoreFocus = holdFocus();
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  const opened = target.id === "dialog-body";
  if (opened && !dialog.open) showModal(dialog);
  const field = target.querySelector("[aria-invalid]")
    ?? (opened && target.querySelector(":is(input, select, textarea):not([type=hidden])"));
  if (field) field.focus();
  else if (target.matches("[data-keep]")) target.closest("details").scrollIntoView({ block: "nearest" });
  restoreFocus();
  restoreFocus = () => {};
});

// The server sends this when a form has been carried out.
document.addEventListener("saved", ({ target, detail }) => {
  if (dialog.contains(target)) dialog.close();
  const restore = holdFocus();
  target.closest("[data-keep]")?.closest("details")?.removeAttribute("open");
  target.closest("[data-keep]")?.replaceChildren();
  restore();
  if (detail.late) return; // the outbox does the rest, and keeps what was said about the forms before this one
  clearNotices();
  refresh();
});

// An action's form is fetched when it is opened, unless one is already being filled in.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.matches(".pick:has(form)")) event.preventDefault();
});
document.addEventListener("toggle", ({ target }) => {
  if (target.matches(".pick[open]")) open(target);
  if (target.open) target.querySelectorAll?.(":scope > [data-lazy]").forEach(open);
}, true);

// A week's entries are fetched when it is opened, and again when the page changes.
const open = (part) => htmx.trigger(part, "opened");
document.addEventListener("morphed", () => {
  document.querySelectorAll("details[open] > [data-lazy]").forEach(open);
  document.querySelectorAll(".pick[open]").forEach(open); // in case its form failed to load
});

// The second half of a double click would land on whatever the first brought up.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form button")) event.preventDefault();
}, true);

// A forecast is not ready. The server says when to ask again, and until then not even a change to the page asks.
const waiting = new WeakSet();
document.addEventListener("pending", ({ target, detail }) => {
  target.setAttribute("aria-busy", "true");
  waiting.add(target);
  setTimeout(() => waiting.delete(target) && htmx.trigger(target, "again"), detail.ms);
});
document.addEventListener("htmx:beforeRequest", (event) => waiting.has(event.target) && event.preventDefault());

document.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (!target.matches("[data-lazy]") || !detail.shouldSwap) return;
  detail.shouldSwap = false;
  target.removeAttribute("aria-busy");
  const restore = holdFocus();
  Idiomorph.morph(target, detail.serverResponse, { morphStyle: "innerHTML", callbacks: { beforeAttributeUpdated: (name) => name !== "open" } });
  htmx.process(target);
  restore();
});
