// Starts the Go program, and does for it what a browser does best. screen.js is the other end.
import "./wasm_exec.js";
import { Painter } from "./painter.js";

const keptBitmaps = 4;
const bitmaps = new Map(); // the latest, by file
let base; // of the exhibit's files
let localFiles = new Map(); // blobs that stand for some
let timer;
let isFrameAsked = false;

async function blobOf(file) {
  if (localFiles.has(file)) return localFiles.get(file);
  if (!file) throw new Error("there is no such file");
  const response = await fetch(new URL(file, base));
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  return response.blob();
}

self.kiosk = {
  Painter,
  pause: () => new Promise((resolve) => setTimeout(resolve)),
  read: async (file) => new Uint8Array(await (await blobOf(file)).arrayBuffer()),

  decode(file) {
    if (!bitmaps.has(file)) {
      const decoding = blobOf(file).then((blob) => createImageBitmap(blob));
      decoding.catch(() => bitmaps.delete(file));
      bitmaps.set(file, decoding);
      if (bitmaps.size > keptBitmaps) bitmaps.delete(bitmaps.keys().next().value);
    }
    return bitmaps.get(file);
  },

  scale(bitmap, x, y, width, height, toWidth, toHeight) {
    const context = new OffscreenCanvas(toWidth, toHeight).getContext("2d", { willReadFrequently: true });
    context.imageSmoothingQuality = "high";
    context.drawImage(bitmap, x, y, width, height, 0, 0, toWidth, toHeight);
    return context.getImageData(0, 0, toWidth, toHeight).data;
  },

  wakeAfter(milliseconds) {
    const longestTimer = 2 ** 31 - 1;
    clearTimeout(timer);
    if (milliseconds > 0) {
      timer = setTimeout(kiosk.wakeAfter, Math.min(milliseconds, longestTimer), 0);
    } else if (!isFrameAsked) {
      isFrameAsked = true;
      requestAnimationFrame(drawFrame);
    }
  },
};

function drawFrame() {
  isFrameAsked = false;
  kiosk.receive({ type: "frame" });
}

async function run(module) {
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  const exited = go.run(instance);
  postMessage({ type: "ready" });
  await exited;
  throw new Error("the program has stopped");
}

function receive({ data }) {
  base = data.base ?? base;
  if (data.canvas) {
    kiosk.canvas = data.canvas;
    // A phone may take a canvas's memory back while the page is out of sight.
    kiosk.canvas.addEventListener("contextrestored", () => kiosk.receive({ type: "repaint" }));
  }
  if (data.files) {
    localFiles = data.files;
    for (const file of localFiles.keys()) bitmaps.delete(file);
  }
  kiosk.receive(data);
}

// The first message is the compiled program.
onmessage = ({ data }) => {
  onmessage = receive;
  run(data).catch((error) => postMessage({ type: "failed", reason: String(error) }));
};
