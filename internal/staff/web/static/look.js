// Keeps the preview in step with the form.
import { restored } from "./form.js";

const form = document.querySelector(".editor");
const fields = form.elements;
const kiosk = form.querySelector(".kiosk");
const logo = kiosk.querySelector(".logo");
const savedLogo = logo.getAttribute("src");
let pause;

function showTitle(field) {
  kiosk.querySelector(".title").textContent = field.value || fields["look.title"].value;
}

// The kiosk works out the colours, as it shifts any that would be hard to read.
function showColours() {
  const query = new URLSearchParams({ background: fields["look.background"].value, accent: fields["look.accent"].value });
  document.querySelector("#theme").href = form.action + "/theme.css?" + query;
}

function showLogo() {
  const [file] = fields.logo.files;
  const address = file ? URL.createObjectURL(file) : !fields.remove_logo?.checked && savedLogo;
  logo.hidden = !address;
  if (address) logo.src = address;
}

async function showFont() {
  const [file] = fields.font.files;
  const font = file && (await new FontFace("Chosen", await file.arrayBuffer()).load().catch(() => null));
  if (font) document.fonts.add(font);
  kiosk.classList.toggle("chosen-font", Boolean(font));
}

logo.addEventListener("error", () => (logo.hidden = true)); // the kiosk reads kinds of picture that a browser cannot
form.addEventListener("focusin", ({ target }) => showTitle("title" in target.dataset ? target : fields["look.title"]));
form.addEventListener("input", ({ target }) => {
  if ("title" in target.dataset) showTitle(target);
  if (target.name === "look.font") fields.font.value = "";
  if (["font", "look.font"].includes(target.name)) showFont();
  if (["logo", "remove_logo"].includes(target.name)) showLogo();
  if (target.type === "color") {
    clearTimeout(pause);
    pause = setTimeout(showColours, 100);
  }
});

if (restored) {
  showTitle(fields["look.title"]);
  showColours();
  showLogo();
}
