// The whole-sheet form: adds and removes rows without a round trip, and suggests the names typed so far.
const form = document.querySelector("form.whole");

form.addEventListener("click", (event) => {
  const button = event.target.closest("button[name=add], button[name=remove]");
  if (!button || event.defaultPrevented) return;
  event.preventDefault();
  const list = button.closest("[data-list]");
  const rows = list.querySelector("ul");
  const add = list.querySelector("button[name=add]");
  if (button === add) {
    const row = list.querySelector("template").innerHTML.replaceAll("__number__", list.dataset.next++);
    rows.insertAdjacentHTML("beforeend", row);
  } else {
    button.closest("li").remove();
  }
  add.disabled = rows.children.length >= list.dataset.most;
  (button === add ? rows.lastElementChild.querySelector(".row :is(input, select)") : add).focus();
});

form.addEventListener("focusin", ({ target }) => {
  if (!target.list) return;
  const fields = form.querySelectorAll(`[data-list=${target.list.id.replace("-names", "")}] [name$="-name"]`);
  const names = [...fields].map((field) => field.value.trim()).filter(Boolean);
  target.list.replaceChildren(...names.map((name) => new Option(name)));
});

form.querySelector(":is(input, select, textarea)[aria-invalid]")?.focus();
