// Progress for a restore, which also works without it.
import { send, showFailure, showProgress } from "./send.js";

const form = document.querySelector("#restoration");
const button = form.querySelector("#restore");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  const result = await send(form.action, new FormData(form), (sent) => showProgress(sent < 1 ? form.dataset.progress : form.dataset.checking, sent));
  button.disabled = false;
  if (result.failed) showFailure(result.text);
  else location = "/";
});
