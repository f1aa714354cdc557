// Counts the ticked pictures, and keeps the list still when a button leads back to it.
const heightKey = "height of the card";
const ticks = () => [...document.querySelectorAll(".cards [type=checkbox]")];

// Listeners are on the window, as an upload replaces the list.
addEventListener("change", ({ target }) => {
  const all = document.querySelector("#all");
  if (target === all) ticks().forEach((tick) => (tick.checked = all.checked));
  const ticked = ticks().filter((tick) => tick.checked).length;
  all.checked = ticked === ticks().length;
  all.indeterminate = ticked > 0 && !all.checked;
  all.nextElementSibling.value = ticked;
  all.parentElement.hidden = false;
});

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
