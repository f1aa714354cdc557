// Progress, dropping and retrying for uploads, which also work without them. The kiosk keeps the results.
import { send, sendImport, showFailure, showProgress } from "./send.js";

const form = document.querySelector(".drop");
const input = form.elements.file;
const here = (path) => new URL(path, form.action); // in this exhibit
const queue = [];
let sent = 0; // of the files that have been queued since it was last empty
const notAdded = []; // files that can be tried again
const duplicates = new Map(); // files by name
let toReview; // a sheet or a zip, which goes after the pictures that came with it
const isImport = (file) => /\.(csv|tsv|xlsx?|ods|numbers|zip)$/i.test(file.name);

// replace puts the element with an ID in a response in the place of the page's own. The results stand without it.
async function replace(id, request) {
  const html = await request.then((response) => response.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById(id);
  if (fresh) document.getElementById(id).replaceWith(fresh);
  else if (html && id === "backlog") document.getElementById(id).remove();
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
  if (files.filter(isImport).length === 1) {
    toReview = files.find(isImport);
    files = files.filter((file) => file !== toReview);
  }
  if (files.length === 0) return queue.length === 0 && review();
  await showResults(fetch(here("uploads"), { method: "POST", body: new URLSearchParams(files.flatMap((file) => [["name", file.name], ["bytes", file.size]])) }));
  const tooLarge = [...document.querySelectorAll("#uploads .refused li")].map((item) => item.dataset.name);
  files = files.filter((file) => !tooLarge.includes(file.name));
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
  if (!document.querySelector("#several.used")) await replace("exhibit", fetch(here("pictures/list" + location.search)));
  if (!failure) await review();
}

async function review() {
  if (!toReview) return;
  const body = new FormData();
  body.set("review", "true");
  body.set("file", toReview);
  const address = here(/\.zip$/i.test(toReview.name) ? "restore" : "captions");
  toReview = undefined;
  await sendImport(address, body, { progress: form.dataset.sending, checking: form.dataset.checking });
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

// While pictures are being prepared, the list follows. If it is in use, only their count does.
setInterval(async () => {
  if (!document.querySelector("#backlog")) return;
  const isInUse = document.querySelector("#several.used, #exhibit :focus");
  await replace(isInUse ? "backlog" : "exhibit", fetch(here("pictures/list" + location.search)));
}, 3000);
