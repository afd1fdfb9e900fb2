// The dialog, notices, and what follows a form that htmx sent.
import { clearNotices, notify, refresh } from "./live.js";

const dialog = document.getElementById("dialog");

document.addEventListener("htmx:afterSettle", ({ target }) => {
  const opened = target.id === "dialog-body";
  if (opened && !dialog.open) dialog.showModal();
  const field = target.querySelector("[aria-invalid]")
    ?? (opened && target.querySelector(":is(input, select, textarea):not([type=hidden])"));
  if (field) field.focus();
  else if (target.matches("[data-keep]")) target.closest("details").scrollIntoView({ block: "nearest" });
});

// The server sends this when a form has been carried out.
document.addEventListener("saved", ({ target }) => {
  if (dialog.contains(target)) dialog.close();
  target.closest("[data-keep]")?.closest("details")?.removeAttribute("open");
  target.closest("[data-keep]")?.replaceChildren();
  clearNotices();
  refresh();
});

// An action's form is fetched when it is opened, unless one is already being filled in.
document.addEventListener("toggle", ({ target }) => {
  if (target.open && target.matches(".pick") && !target.querySelector("form")) htmx.trigger(target, "opened");
  if (target.open) target.querySelectorAll?.(":scope > [data-lazy]").forEach(open);
}, true);

// A week's entries are fetched when it is opened, and again when the page changes.
const open = (part) => htmx.trigger(part, "opened");
document.addEventListener("morphed", () => document.querySelectorAll("details[open] > [data-lazy]").forEach(open));

// The second half of a double click would land on whatever the first brought up.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form button")) event.preventDefault();
}, true);

function complain(form, text) {
  if (!dialog.open) return notify(text, "error");
  // A notice would be behind the dialog.
  const line = Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent: text });
  form.querySelector(":scope > .error:last-child")?.remove();
  form.append(line);
}

// A part that loads by itself is nobody's tap. It keeps what it shows, dimmed, and tries again with the page.
const isLazy = (element) => element.matches("[data-lazy]");

document.addEventListener("pending", ({ target }) => target.setAttribute("aria-busy", "true"));

document.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (!isLazy(target) || !detail.shouldSwap) return;
  detail.shouldSwap = false;
  target.removeAttribute("aria-busy");
  Idiomorph.morph(target, detail.serverResponse, { morphStyle: "innerHTML", callbacks: { beforeAttributeUpdated: (name) => name !== "open" } });
  htmx.process(target);
});

document.addEventListener("htmx:sendError", ({ target }) => {
  if (isLazy(target)) return;
  complain(target, "The server cannot be reached, so that was not saved. Try again.");
});

document.addEventListener("htmx:responseError", ({ target, detail }) => {
  if (isLazy(target)) return;
  const reasons = {
    403: "You may not do that, or the page is too old. Reload it.",
    404: "That is no longer there.",
  };
  complain(target, reasons[detail.xhr.status] ?? "Something went wrong on the server. Nothing was changed.");
  refresh();
});
