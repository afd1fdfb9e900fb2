// Reads from a form what its reader changed, and puts that back. A field is all the controls of one name.
// Which of two people's values to keep is asked anew each time, so that choice is no part of a draft.
const CONTROLS = ":is(input, select, textarea)[name]:not([type=hidden], [name^=keep-])";

const named = (form, name) => [...form.querySelectorAll(`:is(input, select, textarea)[name="${CSS.escape(name)}"]`)];
const isTick = (control) => control.type === "checkbox" || control.type === "radio";
const wordsOf = (node) => node?.textContent.trim() ?? "";

export const alike = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const namesIn = (form) => [...new Set([...form.querySelectorAll(CONTROLS)].map((control) => control.name))];

export const valuesOf = (form, name) => named(form, name).flatMap((control) => {
  if (control.matches("select")) return [...control.selectedOptions].map((option) => option.value);
  return isTick(control) && !control.checked ? [] : [control.value];
});

// All that the form would send, apart from its buttons. `new FormData` would fire the event that sending it fires.
export function entriesOf(form) {
  const names = new Set([...form.querySelectorAll(":is(input, select, textarea)[name]")].map((control) => control.name));
  return [...names].flatMap((name) => valuesOf(form, name).map((value) => [name, value]));
}

// What the server drew.
const defaultsOf = (form, name) => named(form, name).flatMap((control) => {
  if (!control.matches("select")) return isTick(control) ? (control.defaultChecked ? [control.value] : []) : [control.defaultValue];
  const options = [...control.options];
  const chosen = options.filter((option) => option.defaultSelected);
  return (chosen.length || control.multiple ? chosen : options.slice(0, 1)).map((option) => option.value);
});

function inWords(form, name) {
  const controls = named(form, name);
  const [first] = controls;
  const label = wordsOf(first.closest("fieldset")?.querySelector("legend") ?? first.labels[0]);
  if (first.matches("select")) return { label, text: [...first.selectedOptions].map(wordsOf).join(", ") };
  if (!isTick(first)) return { label, text: first.value };
  if (controls.length === 1) return { label, text: first.checked ? "yes" : "no" };
  return { label, text: controls.filter((control) => control.checked).map((control) => wordsOf(control.labels[0])).join(", ") };
}

// A refused form is drawn with what was typed, so where a field began is taken from `known` if it is there.
// A long text that the server has merged begins anew, from the saved text that it was merged with.
function startOf(form, name, known) {
  const initial = valuesOf(form, `initial-${name}`);
  if (!known) return { was: defaultsOf(form, name), initial };
  const isMerged = named(form, name)[0].matches("textarea") && initial.length > 0 && !alike(initial, known.initial);
  return isMerged ? { was: initial, initial } : known;
}

export function changesIn(form, known = {}) {
  const fields = { ...known };
  for (const name of namesIn(form)) {
    const values = valuesOf(form, name);
    const { was, initial } = startOf(form, name, known[name]);
    if (alike(values, was)) delete fields[name];
    else fields[name] = { values, was, initial, ...inWords(form, name) };
  }
  return fields;
}

// With the value from which the change began, so that the server can tell whether someone else has changed it too.
export function putBack(form, name, { values, initial, text }) {
  const controls = named(form, name);
  for (const control of controls) {
    if (control.matches("select")) {
      const gone = values.filter((value) => ![...control.options].some((option) => option.value === value));
      control.append(...gone.map((value) => new Option(`${text || "Your choice"} (no longer offered)`, value)));
      for (const option of control.options) option.selected = values.includes(option.value);
    } else if (isTick(control)) control.checked = values.includes(control.value);
    else control.value = values[0] ?? "";
  }
  const hidden = named(form, `initial-${name}`);
  if (!controls.length || !(hidden.length || initial.length)) return;
  hidden.forEach((input) => input.remove());
  form.append(...initial.map((value) => Object.assign(document.createElement("input"), { type: "hidden", name: `initial-${name}`, value })));
}

export function unfold(form, name) {
  const [control] = named(form, name);
  for (let fold = control?.closest("details"); fold && form.contains(fold); fold = fold.parentElement.closest("details")) fold.open = true;
}
