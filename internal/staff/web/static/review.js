// Shows the result of each choice at once. Without this, a button does.
import { drawStill } from "./still.js";

const form = document.querySelector("#review");
const hideUpdate = () => form.querySelector("#update")?.remove();

function drawLabels() {
  for (const label of form.querySelectorAll(".labels article")) {
    const caption = Object.fromEntries([...label.querySelectorAll("[data-caption]")].map((field) => [field.dataset.caption, field.textContent]));
    const change = (exhibit) => (exhibit.Pictures = [{ Key: "label", Size: { X: 4, Y: 3 }, Captions: { "": caption } }]);
    drawStill(label.querySelector("canvas"), label.textContent, change, { ofLabel: true }).catch(console.warn); // the words stay
  }
}

form.addEventListener("change", async ({ target }) => {
  if (target.localName !== "select") return;
  const body = new URLSearchParams(new FormData(form));
  form.ariaBusy = "true";
  form.inert = true;
  const html = await fetch(form.getAttribute("action"), { method: "POST", body }).then((answer) => answer.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("#review");
  if (!fresh) return form.submit(); // which says what is wrong
  for (const box of fresh.querySelectorAll("[name=take]")) box.checked = body.getAll("take").includes(box.value);
  const wasAt = target.getBoundingClientRect().top;
  form.replaceChildren(...fresh.childNodes);
  form.ariaBusy = null;
  form.inert = false;
  hideUpdate();
  drawLabels();
  const same = document.getElementById(target.id);
  same?.closest("details")?.setAttribute("open", "");
  same?.focus({ preventScroll: true });
  if (same) scrollBy(0, same.getBoundingClientRect().top - wasAt);
});
hideUpdate();
drawLabels();
