// What every form has: drafts of what is not saved, a count of long texts, and a check of a file's size.
//
// A tab has its own draft of a form, in sessionStorage. A copy in localStorage outlasts the tab, and other tabs only ever offer that.
// A draft has all the controls of each field that was changed, and so its twin too: the value that the form first showed.
import { checkSize } from "./send.js";

const prefix = "draft:";
const form = document.querySelector("[data-draft]");
const fields = [...(form?.querySelectorAll("[data-field]") ?? [])];

const draftsIn = (storage) => Object.keys(storage).filter((key) => key.startsWith(prefix)).map((key) => JSON.parse(storage.getItem(key)));

function forget(isIt) {
  for (const draft of draftsIn(sessionStorage).filter(isIt)) sessionStorage.removeItem(prefix + draft.address);
  for (const draft of draftsIn(localStorage).filter(isIt)) localStorage.removeItem(prefix + draft.id);
}

// A clash is no part of a draft, so that it is always settled afresh.
const controlsOf = (field) => [...field.querySelectorAll("[name]")].filter((control) => !control.closest(".clash"));
const isTick = (control) => ["checkbox", "radio"].includes(control.type);
const stateOf = (field) => controlsOf(field).filter((control) => !isTick(control) || control.checked).map(({ name, value }) => [name, value]);
const valuesIn = (state) => JSON.stringify(state.filter(([name]) => !name.startsWith("was.")));
const first = new Map(fields.map((field) => [field, valuesIn(stateOf(field))]));

function putBack(field, state) {
  const left = [...state];
  for (const control of controlsOf(field)) {
    const at = left.findIndex(([name, value]) => name === control.name && (!isTick(control) || value === control.value));
    const [, value] = at < 0 ? [] : left.splice(at, 1)[0];
    if (isTick(control)) control.checked = at >= 0;
    else if (control.type === "file") field.querySelector(".choose-again").hidden = !value;
    else if (at >= 0) control.value = value;
  }
  field.closest("details")?.setAttribute("open", "");
}

function save(draft) {
  for (const field of fields) {
    const isChanged = "changed" in field.dataset || valuesIn(stateOf(field)) !== first.get(field);
    if (isChanged) draft.fields[field.dataset.field] = stateOf(field);
    else delete draft.fields[field.dataset.field];
  }
  forget(({ id }) => id === draft.id);
  if (Object.keys(draft.fields).length === 0) return;
  Object.assign(draft, { address: form.dataset.draft, token: form.elements.token.value, title: document.querySelector("h1").textContent });
  sessionStorage.setItem(prefix + draft.address, JSON.stringify(draft));
  localStorage.setItem(prefix + draft.id, JSON.stringify(draft));
}

// follow reports whether it put a draft back. A form that was refused has its changes in it already.
function follow() {
  const asked = draftsIn(localStorage).find(({ id }) => location.hash === "#" + prefix + id);
  const own = draftsIn(sessionStorage).find(({ address }) => address === form.dataset.draft);
  const draft = asked ?? own ?? { id: form.elements.token.value, fields: {} };
  const isRefused = "refused" in document.querySelector("main").dataset && fields.some((field) => "changed" in field.dataset);
  const differs = (field) => field.dataset.field in draft.fields && valuesIn(draft.fields[field.dataset.field]) !== first.get(field);
  const restored = isRefused ? [] : fields.filter(differs);
  restored.forEach((field) => putBack(field, draft.fields[field.dataset.field]));
  document.querySelector("#restored").hidden = restored.length === 0;
  if (asked) history.replaceState(null, "", location.pathname + location.search);
  save(draft);
  for (const type of ["input", "change", "submit"]) form.addEventListener(type, () => save(draft));
  for (const link of document.querySelectorAll("[data-discard]")) link.addEventListener("click", () => forget(({ id }) => id === draft.id));
  offer((other) => other.id !== draft.id && other.address === form.dataset.draft);
  return restored.length > 0;
}

function offer(isListed) {
  const list = document.querySelector("#drafts");
  const discard = list.querySelector("button");
  for (const { id, address, title } of draftsIn(localStorage).filter(isListed)) {
    discard.before(Object.assign(document.createElement("a"), { href: `${address}#${prefix}${id}`, textContent: title, className: "button", dir: "auto" }));
    list.hidden = false;
  }
  discard.addEventListener("click", () => {
    forget(isListed);
    list.hidden = true;
  });
}

function count(control) {
  const length = [...control.value.trim().normalize()].length;
  const limit = Number(control.dataset.limit);
  const output = control.closest(".field").querySelector("output");
  output.value = length > limit * 0.75 ? `${length} / ${limit}` : "";
  output.classList.toggle("wrong", length > limit);
}

const saved = document.querySelector("[data-saved]")?.dataset.saved;
forget(({ token }) => token === saved);
export const restored = form !== null && follow();
if (!form && document.querySelector("#drafts")) offer(() => true);
document.querySelector("#sign-out")?.addEventListener("click", () => forget(() => true));

document.querySelectorAll("[data-limit]").forEach(count);
addEventListener("input", ({ target }) => target.dataset.limit && count(target));
form?.addEventListener("change", async ({ target }) => {
  if (target.type !== "file") return;
  target.setCustomValidity((target.files[0] && (await checkSize(target.files[0]))?.text) ?? "");
  target.reportValidity();
});

// Back can show a page just as it was left, with twins and lists that are no longer true.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("hashchange", () => location.hash.startsWith("#" + prefix) && location.reload());
