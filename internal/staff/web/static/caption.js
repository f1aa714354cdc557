// Counts a caption's characters as it nears its limit, and settles a clash in favour of the other value.
const form = document.querySelector(".editor");

function count(field) {
  const length = [...field.value.trim().normalize()].length;
  const limit = Number(field.dataset.limit);
  const output = field.closest(".field").querySelector("output");
  output.value = length > limit * 0.75 ? `${length} / ${limit}` : "";
  output.classList.toggle("wrong", length > limit);
}

for (const field of form.querySelectorAll("[data-limit]")) {
  count(field);
  field.addEventListener("input", () => count(field));
}

for (const button of form.querySelectorAll("[data-theirs]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    const field = form.elements[button.dataset.theirs];
    field.value = button.value;
    field.removeAttribute("aria-invalid");
    field.dispatchEvent(new Event("input", { bubbles: true }));
    button.closest(".clash").remove();
  });
}
