// Keeps what is typed in a form in this browser until it is saved, so that it outlasts a sign-in, the Wi-Fi or the tab.
// A draft has each field that was touched, with the value that the form first showed for it.
const prefix = "draft:";
const form = document.querySelector("[data-draft]");

const draftNames = () => Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
const load = (name) => JSON.parse(localStorage.getItem(prefix + name));
const forget = (name) => localStorage.removeItem(prefix + name);
const valuesOf = (field) => new FormData(form).getAll(field);
const twinOf = (field) => form.elements["was." + field];

function keep(field) {
  const draft = load(form.dataset.draft) ?? { title: document.querySelector("h1").textContent, fields: {} };
  draft.fields[field] = { values: valuesOf(field), was: twinOf(field)?.value };
  localStorage.setItem(prefix + form.dataset.draft, JSON.stringify(draft));
}

// putBack reports whether it changed the form.
function putBack(field, { values, was }) {
  const controls = [...form.elements].filter((control) => control.name === field);
  if (controls.length === 0 || JSON.stringify(valuesOf(field)) === JSON.stringify(values)) return false;
  controls.forEach((control, i) => {
    if (["checkbox", "radio"].includes(control.type)) control.checked = values.includes(control.value);
    else if (control.type !== "hidden") control.value = values[i];
    control.closest("details")?.setAttribute("open", "");
  });
  if (twinOf(field)) twinOf(field).value = was;
  return true;
}

function restore() {
  const fields = Object.entries(load(form.dataset.draft)?.fields ?? {});
  const changed = fields.filter(([field, draft]) => putBack(field, draft)).length > 0;
  const wasRefused = document.querySelector(".notice.failed") !== null;
  document.querySelector("#restored").hidden = !changed;
  if (wasRefused) fields.forEach(([field]) => keep(field)); // after a clash, a field has a new twin
  else if (!changed) forget(form.dataset.draft);
}

function listDrafts(list) {
  for (const name of draftNames()) {
    list.append(Object.assign(document.createElement("a"), { href: name, textContent: load(name).title, className: "button", dir: "auto" }));
    list.hidden = false;
  }
}

for (const notice of document.querySelectorAll("[data-saved]")) forget(notice.dataset.saved);
document.querySelectorAll("#drafts").forEach(listDrafts);
document.querySelector("#sign-out")?.addEventListener("click", () => draftNames().forEach(forget));

if (form) {
  restore();
  form.addEventListener("input", ({ target }) => target.name && target.type !== "file" && keep(target.name));
  for (const link of document.querySelectorAll("[data-discard]")) link.addEventListener("click", () => forget(form.dataset.draft));
}
