// Progress for a restore, which also works without it.
import { send, showFailure, showProgress } from "./send.js";

const form = document.querySelector("#restoration");
const button = form.querySelector("#restore");

// lackOfRoom resolves to a failure, or to nothing. If the kiosk cannot be asked, sending says so.
async function lackOfRoom() {
  const address = new URL("room?bytes=" + form.elements.file.files[0].size, form.action);
  const results = await fetch(address, { headers: { Accept: "application/json" } }).then((answer) => answer.json()).catch(() => []);
  return results.find((result) => result.failed);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  const report = (sent) => showProgress(sent < 1 ? form.dataset.progress : form.dataset.checking, sent);
  const result = (await lackOfRoom()) ?? (await send(form.action, new FormData(form), report));
  button.disabled = false;
  if (result.failed) showFailure(result.text);
  else location = result.link;
});
