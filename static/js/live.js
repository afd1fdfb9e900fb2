// Keeps a campaign's page up to date, without disturbing what its reader is doing.
const POLL_MS = 1000;
const HIDDEN_POLL_MS = 10000;

const notices = document.getElementById("notices");
const offline = document.getElementById("offline");
const page = () => document.getElementById("page");

function show(notice) {
  notices.append(notice);
  setTimeout(() => notice.remove(), notice.matches(".is-success") ? 4000 : 10000);
}

export function notify(text, level) {
  show(Object.assign(document.createElement("p"), { className: `notice is-${level}`, textContent: text }));
}

function isEdited(control) {
  if (control.matches("select")) return [...control.options].some((option) => option.selected && !option.defaultSelected && option.index > 0);
  if (control.type === "checkbox" || control.type === "radio") return control.checked !== control.defaultChecked;
  if (control.type === "hidden" || !("defaultValue" in control)) return false;
  return control.value !== control.defaultValue || control.hasAttribute("aria-invalid");
}

// An order that is being written stays, even if its action is shut or no longer on offer.
const holdsDraft = (node) => [...node.querySelectorAll("[data-keep] :is(input, select, textarea)")].some(isEdited);

// Elements that a morph turned into plain links or forms. htmx would go on listening to them.
const unhooked = new Set();

const callbacks = {
  beforeNodeMorphed(node) {
    if (!(node instanceof Element)) return true;
    if (node.matches("details[open] [data-keep], [data-error], [data-lazy]")) return false;
    if (node.matches("[data-keep]")) return !holdsDraft(node);
    return !(node.matches("input, select, textarea") && isEdited(node));
  },
  beforeNodeRemoved: (node) => !(node instanceof Element && (node.matches("[data-error]") || holdsDraft(node))),
  beforeAttributeUpdated(name, node, change) {
    if (change === "remove" && (name === "hx-get" || name === "hx-post")) unhooked.add(node);
    return name !== "open";
  },
};

// From one question to the next, so that a week can be typed in without reaching for the mouse.
function carryFocus(from) {
  const next = (from.matches("input") && page().querySelector(".throw input.field")) || page().querySelector(".throw button");
  next?.focus({ preventScroll: true });
}

async function load(headers) {
  let response, html;
  try {
    response = await fetch(location.href, { headers, cache: "no-store", signal: AbortSignal.timeout(15000) });
    html = await response.text();
  } catch {
    offline.hidden = false;
    return;
  }
  offline.hidden = response.status < 500;
  if (response.status === 204 || response.status >= 500) return;
  // Logged out, or no longer a member: the server's own page says which.
  if (response.redirected || !response.ok) return location.reload();
  const fresh = new DOMParser().parseFromString(html, "text/html");
  document.title = fresh.title;
  fresh.querySelectorAll("#notices > :not(#offline)").forEach(show);
  const focused = document.activeElement;
  Idiomorph.morph(page(), fresh.getElementById("page"), { callbacks });
  unhooked.forEach((node) => node.replaceWith(node.cloneNode(true)));
  unhooked.clear();
  htmx.process(page());
  htmx.trigger(document.body, "morphed");
  if (!focused.isConnected && focused.closest(".throw")) carryFocus(focused);
}

// One at a time, so that an older page never lands on a newer one.
let last = Promise.resolve();
const inTurn = (job) => (last = last.then(job).catch(reportError));

export function refresh() {
  return inTurn(() => load({}));
}

export function clearNotices() {
  notices.querySelectorAll(":scope > :not(#offline)").forEach((notice) => notice.remove());
}

let timer;
async function poll() {
  await inTurn(() => load({ "Rookery-Revision": page().dataset.revision }));
  clearTimeout(timer);
  timer = setTimeout(poll, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
}

notices.classList.add("afloat");
notices.querySelectorAll(":scope > :not(#offline)").forEach(show);
if (page().dataset.revision) {
  timer = setTimeout(poll, POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || poll());
}
