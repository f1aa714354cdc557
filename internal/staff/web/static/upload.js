// Progress, dropping and retrying for uploads, which also work without them. The kiosk keeps the results.
import { send, showFailure, showProgress } from "./send.js";

const form = document.querySelector(".drop");
const input = form.elements.file;
const here = (path) => new URL(path, form.action); // in this exhibit
const queue = [];
let sent = 0; // of the files that have been queued since it was last empty
const notAdded = []; // files that can be tried again
const duplicates = new Map(); // files by name

// replace puts the element with an ID in a response in the place of the page's own. The results stand without it.
async function replace(id, request) {
  const html = await request.then((response) => response.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById(id);
  if (fresh) document.getElementById(id).replaceWith(fresh);
}

async function showResults(request) {
  await replace("uploads", request);
  offerRetries();
}

function offerRetries() {
  document.querySelector("#uploads").classList.toggle("busy", queue.length > 0);
  document.querySelector("#retry")?.toggleAttribute("hidden", notAdded.length === 0);
  for (const button of document.querySelectorAll("[data-again]")) button.hidden = !duplicates.has(button.dataset.again);
}

async function enqueue(files, { evenIfDuplicate = false } = {}) {
  if (files.length === 0) return;
  await showResults(fetch(here("uploads"), { method: "POST", body: new URLSearchParams(files.map((file) => ["name", file.name])) }));
  const idle = queue.length === 0;
  queue.push(...files.map((file) => ({ file, evenIfDuplicate })));
  if (idle) await sendAll();
}

// Files go one at a time: the kiosk reads them one at a time, and each gets its own result.
async function sendAll() {
  let failure = "";
  for (sent = 0; queue.length > 0 && !failure; sent++) {
    offerRetries();
    failure = await sendOne(queue[0]);
    await showResults(fetch(here("uploads")));
    queue.shift();
  }
  notAdded.push(...queue.splice(0).map(({ file }) => file));
  showFailure(failure);
  offerRetries();
  if (!document.querySelector(".cards :checked")) await replace("exhibit", fetch(here("pictures/list" + location.search)));
}

// sendOne returns why the file did not reach the kiosk, which is then so for the rest too.
async function sendOne({ file, evenIfDuplicate }) {
  const body = new FormData();
  if (evenIfDuplicate) body.set("duplicates", "keep");
  body.set("file", file);
  const report = (fraction) => {
    const total = sent + queue.length;
    showProgress(form.dataset.progress.replace("{done}", sent + 1).replace("{total}", total), (sent + fraction) / total);
  };
  report(0);
  const result = await send(form.action, body, report);
  if (result.failed) notAdded.push(file);
  if (result.duplicate) duplicates.set(file.name, file);
  return result.name ? "" : result.text;
}

form.classList.add("scripted");
input.addEventListener("change", () => {
  enqueue([...input.files]);
  input.value = "";
});

addEventListener("click", ({ target }) => {
  if (target.closest("#retry")) enqueue(notAdded.splice(0));
  if (target.dataset.again) enqueue([duplicates.get(target.dataset.again)], { evenIfDuplicate: true });
});

// The whole window takes a drop, or a near miss would open the picture in place of the page.
addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("over");
});
addEventListener("dragleave", () => form.classList.remove("over"));
addEventListener("drop", (event) => {
  event.preventDefault();
  form.classList.remove("over");
  enqueue([...event.dataTransfer.files]);
});
// Dragging one of the page's own previews must not upload it.
addEventListener("dragstart", (event) => event.target.closest?.(".cards") && event.preventDefault());
