// Offers only ticked items to start with, copies one day's hours, marks those that run overnight, and compares time zones.
import "./form.js"; // which may put a draft back first

const form = document.querySelector("[data-draft]");

function offerTicked(select) {
  const ticked = new FormData(form).getAll(select.name.replace("first.", ""));
  for (const option of select.options) option.hidden = option.disabled = !ticked.includes(option.value);
  if (!ticked.includes(select.value)) select.value = ticked[0];
  select.parentElement.hidden = ticked.length < 2;
}

for (const select of form.querySelectorAll("fieldset:enabled [name^='first.']")) {
  offerTicked(select);
  select.closest("fieldset").addEventListener("change", () => offerTicked(select));
}

const controlsOf = (day) => [...day.querySelectorAll("select, [type=time]")];

const copy = form.querySelector("#copy-hours");
copy.hidden = false;
copy.addEventListener("click", () => {
  const [first, ...others] = [...form.querySelectorAll("#week .day")].map(controlsOf).filter(([kind]) => kind.value !== "closed");
  for (const day of others) day.forEach((control, i) => (control.value = first[i].value));
  form.dispatchEvent(new Event("input"));
});

function markOvernight() {
  for (const day of form.querySelectorAll(".day")) {
    const [kind, ...times] = controlsOf(day).map((control) => control.value);
    const [opens, closes] = { hours: times, break: times.slice(2) }[kind] ?? [];
    day.querySelector(".next-day").hidden = !(closes < opens && closes > "00:00");
  }
}

markOvernight();
form.addEventListener("input", markOvernight);

// Zones are compared by their time, as one place may have several names.
function compareZones() {
  const now = new Date();
  const timeIn = (timeZone) => now.toLocaleString("en", { timeZone });
  const isKnown = form.elements.zone.value.includes("/") || form.elements.zone.value === "UTC";
  form.querySelector("#other-zone").hidden = !isKnown || timeIn(form.elements.zone.value) === timeIn(undefined);
}

compareZones();
form.elements.zone.addEventListener("change", compareZones);
