// Shows the tiles of the crop that is chosen, and lets a part be chosen by drag and pinch. The kiosk draws the tiles.
const form = document.querySelector(".editor");
const dialog = document.querySelector("#cropper");
let lastAsked = 0;

// fetchFrame resolves to null if the answer is late or lost.
async function fetchFrame(crop) {
  const asked = ++lastAsked;
  const address = form.dataset.frame + "&" + new URLSearchParams({ crop });
  const html = await fetch(address).then((response) => response.text()).catch(() => "");
  return asked === lastAsked ? new DOMParser().parseFromString(html, "text/html").querySelector("#frame") : null;
}

async function showChosen() {
  const numbers = [...form.elements.part].map((input) => input.value).join(" ");
  const frame = await fetchFrame(form.elements.crop.value === "part" ? numbers : form.elements.crop.value);
  if (frame) document.querySelector("#frame").replaceWith(frame);
}

// shownPart returns the part in the frame, in percent.
function shownPart() {
  const whole = document.querySelector("#frame > svg").viewBox.baseVal;
  const part = document.querySelector("#frame .tiles").viewBox.baseVal;
  return percentages(part, whole.width, whole.height);
}

function percentages({ x, y, width, height }, wholeWidth, wholeHeight) {
  const percent = (length, whole) => Math.min(100, Math.max(0, Math.round((length / whole) * 1e4) / 100));
  return [percent(x, wholeWidth), percent(y, wholeHeight), percent(width, wholeWidth), percent(height, wholeHeight)];
}

function choosePart(numbers) {
  form.elements.crop.value = "part";
  form.elements.part.forEach((input, i) => (input.value = numbers[i]));
  for (const control of [form.querySelector("[value=part]"), form.elements.part[0]]) control.dispatchEvent(new Event("input", { bubbles: true }));
}

// fitShape returns the largest frame of a shape in the middle of a part.
function fitShape(shape, part) {
  const slack = 0.01; // Cropper ignores the place of a frame that rounding has made larger than the picture
  const side = Math.min(part.width, part.height);
  const [width, height] = shape === "square" ? [side, side] : [part.width, part.height];
  return { x: part.x + (part.width - width) / 2, y: part.y + (part.height - height) / 2, width: width - slack, height: height - slack };
}

async function openCropper() {
  const picture = dialog.querySelector("img");
  const shape = dialog.querySelector("form").elements.shape;
  await picture.decode();
  const { naturalWidth, naturalHeight } = picture;
  const [x, y, width, height] = shownPart().map((percent, i) => (percent / 100) * (i % 2 ? naturalHeight : naturalWidth));
  const chosen = () => percentages(cropper.getData(), naturalWidth, naturalHeight);
  let pause;

  async function drawTiles() {
    const frame = await fetchFrame(chosen().join(" "));
    if (!frame || !dialog.open) return;
    dialog.querySelector(".tiles")?.remove();
    dialog.querySelector(".cropper-view-box").append(frame.querySelector(".tiles"));
    dialog.querySelector(".wrong").textContent = frame.querySelector("figcaption").textContent;
  }

  shape.value = Math.abs(width / height - 1) < 0.01 ? "square" : "any";
  dialog.returnValue = "";
  dialog.showModal();
  const cropper = new Cropper(picture, {
    viewMode: 1, // the frame stays on the picture
    dragMode: "move",
    aspectRatio: shape.value === "square" ? 1 : NaN,
    data: fitShape(shape.value, { x, y, width, height }),
    minCropBoxWidth: 64,
    minCropBoxHeight: 64,
    background: false,
    guides: false,
    center: false,
    highlight: false,
    toggleDragModeOnDblclick: false,
    checkOrientation: false,
    zoom: (event) => event.detail.ratio > 4 && event.detail.ratio > event.detail.oldRatio && event.preventDefault(),
    crop() {
      clearTimeout(pause);
      pause = setTimeout(drawTiles, 120);
    },
  });

  dialog.onchange = () => {
    const part = cropper.getData();
    cropper.setAspectRatio(shape.value === "square" ? 1 : NaN);
    cropper.setData(fitShape(shape.value, part));
  };
  dialog.onclose = () => {
    clearTimeout(pause);
    if (dialog.returnValue === "use") choosePart(chosen());
    cropper.destroy();
  };
}

if (dialog) {
  const button = form.querySelector("#drag");
  button.hidden = false;
  button.addEventListener("click", openCropper);
  form.querySelector(".crop").addEventListener("input", showChosen);
  if (!document.querySelector("#restored").hidden) showChosen();
}
