// Lets anyone play their own photos, on a screen of any size. Nothing is sent anywhere.

const mostPhotos = 60;
const shortSide = 1080;

// Returns an upright JPEG of a screen's size.
async function shrink(file) {
  const photo = await createImageBitmap(file);
  const scale = Math.min(1, shortSide / Math.min(photo.width, photo.height), (4 * shortSide) / Math.max(photo.width, photo.height));
  const size = { X: Math.ceil(photo.width * scale), Y: Math.ceil(photo.height * scale) };
  const context = new OffscreenCanvas(size.X, size.Y).getContext("2d");
  Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, size.X, size.Y);
  context.drawImage(photo, 0, 0, size.X, size.Y);
  photo.close();
  return { size, blob: await context.canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 }) };
}

export function offerDemo(form, screen, exhibit) {
  const { photos, screen: sizes, status } = form.elements;
  const files = new Map();
  const pictures = [];

  async function add(chosen) {
    const refused = [];
    for (const file of chosen) {
      if (pictures.length === mostPhotos) break;
      status.value = `Reading ${file.name}…`;
      const photo = await shrink(file).catch(() => void refused.push(file.name));
      if (!photo) continue;
      const key = `photo ${files.size}`;
      files.set(key, photo.blob);
      pictures.push({ Name: key, Key: key, Size: photo.size, SmallFile: key, WholeFile: key });
    }
    const said = [`Your photos: ${pictures.length}.`];
    if (pictures.length === mostPhotos) said.push("That is the most for this demonstration.");
    if (refused.length > 0) said.push(`This browser cannot read ${refused.join(", ")}.`);
    status.value = said.join(" ");
    if (pictures.length > 0) screen.program.send({ type: "play", exhibit: { ...exhibit, Pictures: pictures }, files });
  }

  photos.onchange = () => add([...photos.files]).then(() => (photos.value = ""));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    add([...event.dataTransfer.files]);
  });

  sizes.onchange = () => {
    const [X, Y, Inches] = sizes.value.split(" ").map(Number);
    screen.usePanel(X ? { Size: { X, Y }, Inches, MaxImage: 4096, Touch: true } : null);
  };
  sizes.onchange(); // a reload may have kept the choice
}
