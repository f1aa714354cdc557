// Progress for a zip, a sheet or a recording, which can also be sent without it.
import { sendImport } from "./send.js";

const form = document.querySelector("#import");
const button = form.querySelector("button");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  await sendImport(form.action, new FormData(form), form.dataset);
  button.disabled = false;
});
