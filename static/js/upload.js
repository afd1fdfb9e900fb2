// The server cuts off a huge upload, and a browser then shows only a broken connection. So say it before sending.
for (const input of document.querySelectorAll("input[data-max-bytes]")) {
  input.addEventListener("change", () => {
    const tooLarge = input.files[0]?.size > Number(input.dataset.maxBytes);
    input.form.querySelector("[data-too-large]").hidden = !tooLarge;
    if (tooLarge) input.value = "";
  });
}
