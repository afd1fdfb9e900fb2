// Buttons that copy the field that they name, or print the page.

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
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  if (!button) return;
  const copied = await copy(document.getElementById(button.dataset.copy));
  // Beside the button, since a notice would be behind the dialog.
  const said = Object.assign(document.createElement("small"), { role: "status", textContent: copied ? " Copied." : " It is selected, for you to copy." });
  button.after(said);
  setTimeout(() => said.remove(), 4000);
});
