// Keeps the preview in step with the form.
import "./form.js"; // which restores any draft first
import { drawStill } from "./still.js";

const form = document.querySelector(".editor");
const fields = form.elements;
const titleKey = "look.title";
const builtInFonts = { sans: 0, serif: 2 }; // as text.Font
let titleField = fields[titleKey];
let isDrawing = false;
let isStale = false;

function colourOf({ value }) {
  const [R, G, B] = value.match(/\w\w/g).map((digits) => parseInt(digits, 16));
  return { R, G, B, A: 255 };
}

function draw() {
  const title = titleField.value || fields[titleKey].value;
  const language = titleField.name.slice(titleKey.length + 1);
  const files = new Map(["logo", "font"].flatMap((name) => [...fields[name].files].map((file) => [name, file])));
  const change = (exhibit) => {
    const config = exhibit.Config;
    if (config.Languages.includes(language)) config.Languages = [...new Set([language, ...config.Languages])];
    exhibit.Titles[config.Languages[0]] = title;
    config.Ground = colourOf(fields["look.background"]);
    config.Accent = colourOf(fields["look.accent"]);
    if (fields.remove_logo?.checked) config.Logo = "";
    if (files.has("logo")) config.Logo = "logo";
    const font = fields["look.font"].value;
    config.HeadingFont = builtInFonts[font] ?? builtInFonts.serif;
    if (font in builtInFonts) exhibit.BrandingFont = "";
    if (files.has("font")) exhibit.BrandingFont = "font";
  };
  return drawStill(form.querySelector(".preview canvas"), title, change, { files });
}

// One is drawn at a time, and then another if the form has changed meanwhile.
async function update() {
  isStale = true;
  if (isDrawing) return;
  isDrawing = true;
  while (isStale) {
    isStale = false;
    form.querySelector(".preview").hidden = await draw().then(() => false, () => true);
  }
  isDrawing = false;
}

form.addEventListener("focusin", ({ target }) => {
  if (!("title" in target.dataset) || target === titleField) return;
  titleField = target;
  update();
});
form.addEventListener("input", ({ target }) => {
  if (target.name === "look.font") fields.font.value = "";
  update();
});
update();
