// Paints the sprites that painter.go lists.

const white = 0xffffff;
const numbersInSprite = 12;
const colourOf = (rgb) => "#" + rgb.toString(16).padStart(6, "0");

// A Texture is an image, with a copy in each colour that it is being drawn in.
class Texture {
  #copies = [];

  constructor(pixels, isMask) {
    this.isMask = isMask;
    this.canvas = new OffscreenCanvas(pixels.width, pixels.height);
    this.canvas.getContext("2d").putImageData(pixels, 0, 0);
  }

  tinted(rgb, frame) {
    if (rgb === white) return this.canvas;
    const copy = this.#copies.find((other) => other.rgb === rgb) ?? this.#recolour(rgb, frame);
    copy.frame = frame;
    return copy.context.canvas;
  }

  // In a fade every frame has new colours, so the last frame's copies are used again.
  #recolour(rgb, frame) {
    const { width, height } = this.canvas;
    let copy = this.#copies.find((other) => other.frame !== frame);
    if (!copy) {
      copy = { context: new OffscreenCanvas(width, height).getContext("2d") };
      this.#copies.push(copy);
    }
    const { context } = copy;
    context.globalCompositeOperation = "copy";
    context.drawImage(this.canvas, 0, 0);
    context.globalCompositeOperation = "source-atop";
    // A picture's tint is always a grey, which darkens it.
    context.fillStyle = this.isMask ? colourOf(rgb) : `rgb(0 0 0 / ${1 - (rgb & 0xff) / 0xff})`;
    context.fillRect(0, 0, width, height);
    copy.rgb = rgb;
    return copy;
  }
}

export class Painter {
  #textures = new Map();
  #frame = 0;

  constructor(canvas) {
    this.context = canvas.getContext("2d");
  }

  addPicture(id, width, height, bytes) {
    const pixels = new ImageData(new Uint8ClampedArray(bytes.buffer, 0, 4 * width * height), width, height);
    this.#textures.set(id, new Texture(pixels, false));
  }

  addMask(id, width, height, opacities, stride) {
    const pixels = new ImageData(Math.max(1, width), Math.max(1, height));
    pixels.data.fill(0xff);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) pixels.data[4 * (y * width + x) + 3] = opacities[y * stride + x];
    }
    this.#textures.set(id, new Texture(pixels, true));
  }

  remove(id) {
    this.#textures.delete(id);
  }

  // The numbers are the rectangles of some areas, and then the sprites that show in those.
  paint(width, height, ground, areas, bytes) {
    const { context } = this;
    const numbers = new Int32Array(bytes.buffer);
    if (context.canvas.width !== width || context.canvas.height !== height) Object.assign(context.canvas, { width, height });
    if (this.#frame++ === 0) postMessage({ type: "painted" });
    context.save();
    context.beginPath();
    for (let at = 0; at < 4 * areas; at += 4) context.rect(...numbers.subarray(at, at + 4));
    context.clip();
    context.fillStyle = colourOf(ground);
    context.fillRect(0, 0, width, height);
    for (let at = 4 * areas; at < numbers.length; at += numbersInSprite) this.#draw(numbers.subarray(at, at + numbersInSprite));
    context.restore();
  }

  #draw([id, rgb, opacity, halfTurns, fromX, fromY, fromWidth, fromHeight, x, y, width, height]) {
    const { context } = this;
    context.globalAlpha = opacity / 0xff;
    if (id === 0) {
      context.fillStyle = colourOf(rgb);
      context.fillRect(x, y, width, height);
      return;
    }
    if (halfTurns) context.setTransform(-1, 0, 0, -1, 2 * x + width, 2 * y + height);
    context.drawImage(this.#textures.get(id).tinted(rgb, this.#frame), fromX, fromY, fromWidth, fromHeight, x, y, width, height);
    if (halfTurns) context.resetTransform();
  }
}
