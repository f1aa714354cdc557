// Keeps the ticks from page to page, and keeps the list still when a button leads back to it.
const heightKey = "height of the card";
const ticksKey = "ticks in " + document.querySelector(".brand").href;
const ticked = new Set(JSON.parse(sessionStorage.getItem(ticksKey)));
const ticks = () => [...document.querySelectorAll(".cards [type=checkbox]")];

function showTicks() {
  const [form, all] = document.querySelectorAll("#several, #all");
  for (const tick of ticks()) tick.checked = ticked.has(tick.value);
  all.checked = ticked.size > 0 && ticks().every((tick) => tick.checked);
  all.indeterminate = ticked.size > 0 && !all.checked;
  all.nextElementSibling.value = ticked.size;
  all.parentElement.hidden = false;
  form.classList.toggle("used", ticked.size > 0);
  sessionStorage.setItem(ticksKey, JSON.stringify([...ticked]));
}

// Listeners are on the window, as an upload replaces the list.
addEventListener("change", ({ target }) => {
  if (target.form?.id !== "several") return;
  if (target.id === "all" && !target.checked) ticked.clear();
  for (const tick of target.id === "all" ? ticks() : [target]) {
    if (target.checked) ticked.add(tick.value);
    else ticked.delete(tick.value);
  }
  showTicks();
});

addEventListener("formdata", ({ target, formData }) => {
  if (target.id !== "several") return;
  formData.delete("name");
  ticked.forEach((name) => formData.append("name", name));
  sessionStorage.removeItem(ticksKey);
});

showTicks();

addEventListener("click", ({ target }) => {
  const card = target.closest("#several") ? document.querySelector(".cards li:has(:checked)") : target.closest(".cards li");
  if (card) sessionStorage.setItem(heightKey, card.getBoundingClientRect().top);
});

// The browser has its own idea of where to scroll to, until the page has loaded.
addEventListener("load", () => {
  const card = document.getElementById(location.hash.slice(1))?.closest("li");
  const height = sessionStorage.getItem(heightKey);
  sessionStorage.removeItem(heightKey);
  if (card && height !== null) scrollBy(0, card.getBoundingClientRect().top - height);
});
