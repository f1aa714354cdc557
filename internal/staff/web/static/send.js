// Sends a form with a file, and shows how far it has got.
const panel = document.querySelector("#sending");
const words = panel.querySelector("p");
const bar = panel.querySelector("progress");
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

addEventListener("beforeunload", (event) => sending && event.preventDefault());
