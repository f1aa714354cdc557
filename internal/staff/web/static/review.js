// Shows the result of each choice at once. Without this, a button does.
const form = document.querySelector("#review");
const hideUpdate = () => form.querySelector("#update")?.remove();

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
  const same = document.getElementById(target.id);
  same?.closest("details")?.setAttribute("open", "");
  same?.focus({ preventScroll: true });
  if (same) scrollBy(0, same.getBoundingClientRect().top - wasAt);
});
hideUpdate();
