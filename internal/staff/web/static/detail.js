// Moves a detail's mark to where the picture is touched, and keeps it in step with the two numbers.
import "./form.js"; // which may put other numbers back first

const { x, y } = document.querySelector(".editor").elements;
const figure = document.querySelector("#spot");

function show() {
  for (const circle of figure.querySelectorAll(".rim, .here")) {
    circle.setAttribute("cx", `${Number(x.value)}%`);
    circle.setAttribute("cy", `${Number(y.value)}%`);
  }
}

function set(field, fraction) {
  field.value = Math.round(Math.min(Math.max(fraction, 0), 1) * 1000) / 10;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

figure.addEventListener("click", ({ clientX, clientY }) => {
  const box = figure.getBoundingClientRect();
  set(x, (clientX - box.left) / box.width);
  set(y, (clientY - box.top) / box.height);
});
x.addEventListener("input", show);
y.addEventListener("input", show);
document.querySelector("#how").hidden = false;
show();
