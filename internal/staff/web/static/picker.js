// Lets a part of a picture be chosen by drag and pinch. A part is [x, y, width, height] in percent, or an object of those in pixels.
const mostZoom = 4; // by hand; a small part opens larger than that
const partShare = 0.7; // of the stage, for a part that would otherwise be too small to handle

export function percentages({ x, y, width, height }, wholeWidth, wholeHeight) {
  const percent = (length, whole) => Math.min(100, Math.max(0, Math.round((length / whole) * 1e4) / 100));
  return [percent(x, wholeWidth), percent(y, wholeHeight), percent(width, wholeWidth), percent(height, wholeHeight)];
}

// fitShape returns the largest frame of a shape in the middle of a part.
function fitShape(shape, part) {
  const slack = 0.01; // Cropper ignores the place of a frame that rounding has made larger than the picture
  const side = Math.min(part.width, part.height);
  const [width, height] = shape === "square" ? [side, side] : [part.width, part.height];
  return { x: part.x + (part.width - width) / 2, y: part.y + (part.height - height) / 2, width: width - slack, height: height - slack };
}

// show puts the frame on a part, and zooms in to it if it is small.
function show(cropper, part) {
  const stage = cropper.getContainerData();
  const canvas = cropper.getCanvasData();
  const zoom = partShare * Math.min(stage.width / part.width, stage.height / part.height);
  if (zoom > canvas.width / canvas.naturalWidth) {
    cropper.clear(); // or the frame would hold the picture where it is
    const left = stage.width / 2 - (part.x + part.width / 2) * zoom;
    const top = stage.height / 2 - (part.y + part.height / 2) * zoom;
    cropper.setCanvasData({ width: canvas.naturalWidth * zoom }).setCanvasData({ left, top }).crop();
  }
  cropper.setData(part);
}

// pickPart resolves to the part that was chosen, or to null. fetchFrame gives the tiles and the warnings for a part.
export async function pickPart(dialog, start, fetchFrame) {
  const picture = dialog.querySelector("img");
  const shape = dialog.querySelector("form").elements.shape;
  await picture.decode();
  const { naturalWidth, naturalHeight } = picture;
  const [x, y, width, height] = start.map((percent, i) => (percent / 100) * (i % 2 ? naturalHeight : naturalWidth));
  let part = { x, y, width, height };
  let cropper, pause;
  const chosen = () => percentages(part, naturalWidth, naturalHeight);

  async function drawTiles() {
    const frame = await fetchFrame(chosen());
    const box = dialog.querySelector(".cropper-view-box");
    if (!frame || !box) return;
    box.querySelector(".tiles")?.remove();
    box.append(frame.querySelector(".tiles"));
    dialog.querySelector(".wrong").textContent = frame.querySelector("figcaption").textContent;
  }

  // Cropper moves the frame when its stage changes size, so it is made afresh then.
  function mount() {
    const wanted = fitShape(shape.value, part);
    cropper?.destroy();
    cropper = new Cropper(picture, {
      viewMode: 1, // the frame stays on the picture
      dragMode: "move",
      aspectRatio: shape.value === "square" ? 1 : NaN,
      responsive: false,
      background: false,
      guides: false,
      center: false,
      highlight: false,
      toggleDragModeOnDblclick: false,
      checkOrientation: false,
      ready: () => show(cropper, wanted),
      zoom: (event) => event.detail.ratio > Math.max(mostZoom, event.detail.oldRatio) && event.preventDefault(),
      crop({ detail }) {
        part = detail;
        clearTimeout(pause);
        pause = setTimeout(drawTiles, 120);
      },
    });
  }

  shape.value = Math.abs(width / height - 1) < 0.01 ? "square" : "any";
  dialog.returnValue = "";
  dialog.showModal();
  mount();
  const open = new AbortController();
  dialog.addEventListener("change", mount, { signal: open.signal });
  addEventListener("resize", mount, { signal: open.signal });
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  open.abort();
  clearTimeout(pause);
  cropper.destroy();
  return dialog.returnValue === "use" ? chosen() : null;
}
