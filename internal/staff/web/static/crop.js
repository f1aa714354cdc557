// Shows the tiles of the crop that is chosen. The kiosk draws them.
import { restored } from "./form.js";
import { percentages, pickPart } from "./picker.js";

const form = document.querySelector(".editor");
const dialog = document.querySelector("#cropper");
let lastAsked = 0;

// fetchFrame resolves to null if the answer is late or lost.
async function fetchFrame(crop) {
  const asked = ++lastAsked;
  const address = form.dataset.frame + "&" + new URLSearchParams({ crop });
  const html = await fetch(address).then((response) => response.text()).catch(() => "");
  return asked === lastAsked ? new DOMParser().parseFromString(html, "text/html").querySelector("#frame") : null;
}

async function showChosen() {
  const numbers = [...form.elements.part].map((input) => input.value).join(" ");
  const frame = await fetchFrame(form.elements.crop.value === "part" ? numbers : form.elements.crop.value);
  if (frame) document.querySelector("#frame").replaceWith(frame);
}

// shownPart returns the part in the frame, in percent.
function shownPart() {
  const whole = document.querySelector("#frame > svg").viewBox.baseVal;
  const part = document.querySelector("#frame .tiles").viewBox.baseVal;
  return percentages(part, whole.width, whole.height);
}

function choosePart(numbers) {
  form.elements.crop.value = "part";
  form.elements.part.forEach((input, i) => (input.value = numbers[i]));
  for (const control of [form.querySelector("[value=part]"), form.elements.part[0]]) control.dispatchEvent(new Event("input", { bubbles: true }));
}

async function openPicker() {
  const part = await pickPart(dialog, shownPart(), (numbers) => fetchFrame(numbers.join(" ")));
  if (part) choosePart(part);
}

if (dialog) {
  const button = form.querySelector("#drag");
  button.hidden = false;
  button.addEventListener("click", openPicker);
  form.querySelector(".crop").addEventListener("input", showChosen);
  if (restored) showChosen();
}
