// Progress and drag-and-drop for the page's upload form, which also works without them.
const form = document.querySelector("[data-upload]");
const input = form.elements.file;
const results = document.querySelector("#results");
let queue = Promise.resolve();
let waiting = 0;

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// send uses XMLHttpRequest because fetch does not report an upload's progress.
function send(body, progress) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", form.action);
    request.setRequestHeader("Accept", "application/json");
    request.responseType = "json";
    request.upload.onprogress = (event) => progress(event.loaded / event.total);
    request.onloadend = () =>
      resolve(request.response?.[0] ?? { failed: true, text: "The connection was lost. Reload the page and try again." });
    request.send(body);
  });
}

// Files go one at a time: the kiosk reads them one at a time, and each gets its own result.
function enqueue(file) {
  const body = new FormData(form);
  body.set("file", file);
  const status = element("span", { textContent: "Waiting" });
  const bar = element("progress", { value: 0, ariaLabel: file.name });
  const row = element("li");
  row.append(element("b", { textContent: file.name }), status, bar);
  results.append(row);
  waiting++;
  queue = queue.then(async () => {
    status.textContent = "Sending";
    const result = await send(body, (fraction) => {
      bar.value = fraction;
      if (fraction === 1) status.textContent = "Checking";
    });
    bar.remove();
    row.className = result.failed ? "failed" : "done";
    status.textContent = result.text;
    if (result.link) row.append(element("a", { href: result.link, textContent: "Add a caption" }));
    if (--waiting > 0) return;
    if (!form.dataset.then) await refresh().catch(() => {}); // the results stand without it
    else if (!result.failed) location = form.dataset.then;
  });
}

async function refresh() {
  const page = new DOMParser().parseFromString(await (await fetch("/" + location.search)).text(), "text/html");
  const fresh = page.querySelector("#exhibit");
  if (fresh) document.querySelector("#exhibit").replaceWith(fresh);
}

function sendChosen(event) {
  event.preventDefault();
  [...input.files].forEach(enqueue);
  input.value = "";
}

form.addEventListener("submit", sendChosen);
addEventListener("beforeunload", (event) => waiting > 0 && event.preventDefault());

if (form.dataset.upload === "at-once") {
  form.classList.add("scripted");
  input.addEventListener("change", sendChosen);
  // The whole window takes a drop, or a near miss would open the picture in place of the page.
  addEventListener("dragover", (event) => {
    event.preventDefault();
    form.classList.add("over");
  });
  addEventListener("dragleave", () => form.classList.remove("over"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    form.classList.remove("over");
    [...event.dataTransfer.files].forEach(enqueue);
  });
  // Dragging one of the page's own previews must not upload it.
  addEventListener("dragstart", (event) => event.target.closest?.(".cards") && event.preventDefault());
}
