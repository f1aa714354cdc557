// Sends a form with a file, and shows how far it has got.
const panel = document.querySelector("#sending");
const words = panel?.querySelector("p");
const bar = panel?.querySelector("progress");
let sending = false;

export function showProgress(text, fraction) {
  panel.hidden = bar.hidden = false;
  words.textContent = text;
  words.className = "";
  bar.value = fraction;
}

// showFailure with no text hides the panel.
export function showFailure(text) {
  panel.hidden = !text;
  bar.hidden = true;
  words.textContent = text;
  words.className = "wrong";
}

// send resolves to the file's result. It uses XMLHttpRequest because fetch does not report an upload's progress.
export function send(address, body, onProgress) {
  document.querySelector(".notice")?.remove(); // it is about an earlier change
  sending = true;
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", address);
    request.setRequestHeader("Accept", "application/json");
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = () => {
      sending = false;
      resolve(request.response?.[0] ?? { failed: true, text: panel.dataset.lost });
    };
    request.send(body);
  });
}

// checkSize resolves to a failure, or to nothing. If the kiosk cannot be asked, sending says so.
export async function checkSize(file) {
  const question = document.querySelector(".brand").href + "room?" + new URLSearchParams({ bytes: file.size, name: file.name });
  const results = await fetch(question, { headers: { Accept: "application/json" } }).then((answer) => answer.json()).catch(() => []);
  return results.find((result) => result.failed);
}

// sendImport goes on to the page that follows one file. words has what to say of its progress, and while the kiosk is checking it.
export async function sendImport(address, body, words) {
  const report = (sent) => showProgress(sent < 1 ? words.progress : words.checking, sent);
  const result = (await checkSize(body.get("file"))) ?? (await send(address, body, report));
  if (result.failed) showFailure(result.text);
  else location = result.link;
}

addEventListener("beforeunload", (event) => sending && event.preventDefault());
