// Offers only ticked items to start with, copies one day's hours to the rest, and compares time zones.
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

const copy = form.querySelector("#copy-monday");
copy.hidden = false;
copy.addEventListener("click", () => {
  const [monday, ...others] = [...form.querySelectorAll("#week .day")].map((day) => day.querySelectorAll("select, [type=time]"));
  for (const day of others) {
    day.forEach((control, i) => {
      control.value = monday[i].value;
      control.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
});

// Zones are compared by their time, as one place may have several names.
function compareZones() {
  const now = new Date();
  const timeIn = (timeZone) => now.toLocaleString("en", { timeZone });
  const isKnown = form.elements.zone.value.includes("/") || form.elements.zone.value === "UTC";
  form.querySelector("#other-zone").hidden = !isKnown || timeIn(form.elements.zone.value) === timeIn(undefined);
}

compareZones();
form.elements.zone.addEventListener("change", compareZones);
