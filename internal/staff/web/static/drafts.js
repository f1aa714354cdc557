// Keeps what is typed in a form in this browser until it is saved, so that it outlasts a sign-in, the Wi-Fi or the tab.
// A draft has each field that was changed, with its twin: the value that the form first showed for it.
const prefix = "draft:";
const form = document.querySelector("[data-draft]");

const draftNames = () => Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
const load = (name) => JSON.parse(localStorage.getItem(prefix + name));
const forget = (name) => localStorage.removeItem(prefix + name);
const twinOf = (field) => form.elements["was." + field];
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

// valuesIn gives a file by its name.
const valuesIn = (data, field) => data.getAll(field).map((value) => value.name ?? value);

// A form that was refused comes back with its changes in it, so its first values are not the stored ones.
const refused = "refused" in document.querySelector("main").dataset;
const first = form && new FormData(form);
const touched = new Set();

function save() {
  const now = new FormData(form);
  const changed = [...touched].filter((field) => refused || !same(valuesIn(now, field), valuesIn(first, field)));
  const fields = Object.fromEntries(changed.map((field) => [field, { values: valuesIn(now, field), was: twinOf(field)?.value }]));
  if (changed.length === 0) forget(form.dataset.draft);
  else localStorage.setItem(prefix + form.dataset.draft, JSON.stringify({ title: document.querySelector("h1").textContent, fields }));
}

// putBack reports whether it changed the page.
function putBack(field, { values, was }) {
  const controls = [...form.elements].filter((control) => control.name === field);
  if (controls.length === 0 || same(valuesIn(first, field), values)) return false;
  controls.forEach((control, i) => {
    if (control.type === "file") form.querySelector(`[data-choose-again="${field}"]`).hidden = false;
    else if (["checkbox", "radio"].includes(control.type)) control.checked = values.includes(control.value);
    else if (control.type !== "hidden") control.value = values[i];
    control.closest("details")?.setAttribute("open", "");
  });
  if (twinOf(field)) twinOf(field).value = was;
  return true;
}

// follow reports whether it put a draft back.
function follow() {
  const fields = Object.entries(load(form.dataset.draft)?.fields ?? {});
  fields.forEach(([field]) => touched.add(field));
  const restored = !refused && fields.filter(([field, draft]) => putBack(field, draft)).length > 0;
  document.querySelector("#restored").hidden = !restored;
  save();
  form.addEventListener("input", ({ target }) => {
    if (target.name) touched.add(target.name);
    save();
  });
  form.addEventListener("submit", save); // another tab may have cleared the draft
  for (const link of document.querySelectorAll("[data-discard]")) link.addEventListener("click", () => forget(form.dataset.draft));
  return restored;
}

function listDrafts(list) {
  const discard = list.querySelector("button");
  for (const name of draftNames()) {
    discard.before(Object.assign(document.createElement("a"), { href: name, textContent: load(name).title, className: "button", dir: "auto" }));
    list.hidden = false;
  }
  discard.addEventListener("click", () => {
    draftNames().forEach(forget);
    list.hidden = true;
  });
}

for (const saved of document.querySelectorAll("[data-saved]")) forget(saved.dataset.saved);
document.querySelectorAll("#drafts").forEach(listDrafts);
document.querySelector("#sign-out")?.addEventListener("click", () => draftNames().forEach(forget));

// Back can show a page just as it was left, with twins and lists that are no longer true.
addEventListener("pageshow", (event) => event.persisted && location.reload());

export const restored = form !== null && follow();
