// A button that copies the field that it names.
import { notify } from "./live.js";

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP, as on a home network, has no clipboard API.
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  if (await copy(document.getElementById(button.dataset.copy))) notify("Copied.", "success");
  else notify("The browser would not copy it. It is selected, for you to copy.", "warning");
});
