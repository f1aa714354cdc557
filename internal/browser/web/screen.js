// Plays an exhibit in an element: sends the program its size, fingers and keys.
import { Program } from "./program.js";
import { Sound } from "./sound.js";

const largestImage = 4096;
// A finger's device is held closer than a desktop's screen, so its CSS pixels are smaller.
const pixelsPerInch = () => (matchMedia("(pointer: coarse)").matches ? 150 : 96);
const timeOf = (event) => performance.timeOrigin + event.timeStamp;

export class Screen {
  #canvas = document.createElement("canvas");
  #fixedPanel;
  #panel;

  // The element has a progress bar, and the name of the control that starts speech in data-speech.
  constructor(element, base) {
    this.element = element;
    this.program = new Program(base);
    this.program.on("progress", ({ fraction }) => (element.querySelector("progress").value = fraction));
    this.program.on("painted", () => element.classList.add("painted"));
  }

  // Resolves, with the exhibit, once it is playing.
  async start() {
    const { program, element } = this;
    const [exhibit] = await Promise.all([program.exhibit(), program.ready]);
    const canvas = Object.assign(this.#canvas, { tabIndex: 0, role: "application", ariaLabel: document.title });
    const narration = Object.assign(document.createElement("div"), { className: "narration", ariaLive: "polite" });
    const speech = Object.assign(document.createElement("button"), { className: "speech", type: "button", textContent: element.dataset.speech });
    element.append(speech, canvas, narration);

    const sound = new Sound(program, element, narration);
    speech.onclick = () => {
      sound.hasScreenReader = true;
      program.send({ type: "speech" });
      canvas.focus();
    };
    const offscreen = canvas.transferControlToOffscreen();
    program.send({ type: "play", exhibit: withoutLinksHere(exhibit), canvas: offscreen }, [offscreen]);
    this.usePanel(exhibit.Panel.Size.X ? exhibit.Panel : null);
    this.#followSize();
    this.#followPointers();
    this.#followKeys();
    this.#followAddress();
    if (window === top) canvas.focus({ preventScroll: true });
    return exhibit;
  }

  // Takes a ui.Panel, which is scaled to fit, or null for the element's own pixels.
  usePanel(panel) {
    this.#fixedPanel = panel;
    this.element.classList.toggle("fixed", Boolean(panel));
    this.#sendPanel();
  }

  #sendPanel() {
    const { width, height } = this.element.getBoundingClientRect();
    const panel = this.#fixedPanel ?? {
      Size: { X: Math.round(width * devicePixelRatio), Y: Math.round(height * devicePixelRatio) },
      Inches: Math.hypot(width, height) / pixelsPerInch(), MaxImage: largestImage, Touch: true,
    };
    if (!panel.Size.X || !panel.Size.Y || JSON.stringify(panel) === JSON.stringify(this.#panel)) return;
    this.#panel = panel;
    this.program.send({ type: "panel", panel });
  }

  // Every picture is made again for a new size, so this waits until it has stopped changing.
  #followSize() {
    let timer;
    const resize = () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.#sendPanel(), 100);
    };
    new ResizeObserver(resize).observe(this.element);
    const followRatio = () => {
      resize();
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followRatio, { once: true });
    };
    followRatio();
  }

  #followPointers() {
    const canvas = this.#canvas;
    const down = new Set();
    const send = (event) => {
      if (event.type === "pointerdown" && event.button === 0) {
        down.add(event.pointerId);
        canvas.setPointerCapture(event.pointerId);
        canvas.focus({ preventScroll: true });
      }
      if (!down.has(event.pointerId)) return;
      if (event.type === "pointerup" || event.type === "pointercancel") down.delete(event.pointerId);
      this.program.send({
        type: event.type, time: timeOf(event), finger: event.pointerId, isMouse: event.pointerType === "mouse", ...this.#fractions(event),
      });
    };
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) canvas.addEventListener(type, send);
    // Safari zooms and selects in spite of touch-action.
    canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  // The panel is in the middle of the canvas, as large as fits.
  #fractions({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    const { X, Y } = this.#panel.Size;
    const scale = Math.min(box.width / X, box.height / Y);
    return { x: 0.5 + (clientX - box.x - box.width / 2) / (scale * X), y: 0.5 + (clientY - box.y - box.height / 2) / (scale * Y) };
  }

  #followKeys() {
    const down = new Set();
    const send = (name, isDown, event) => this.program.send({ type: "key", name, isDown, time: timeOf(event) });
    const release = (name, event) => down.delete(name) && send(name, false, event);
    this.#canvas.onkeydown = (event) => {
      const isGames = /^(.|Arrow.*|Enter|Escape|Backspace)$/.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
      if (!isGames) return;
      event.preventDefault();
      if (event.repeat) return;
      down.add(event.key);
      send(event.key, true, event);
    };
    this.#canvas.onkeyup = (event) => release(event.key, event);
    this.#canvas.onblur = (event) => down.forEach((name) => release(name, event));
  }

  #followAddress() {
    const send = () => this.program.send({ type: "address", name: new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("picture") ?? "" });
    addEventListener("hashchange", send);
    send();
  }
}

// A link that leads to this very page has been followed already.
function withoutLinksHere(exhibit) {
  const pageOf = (address) => address.replace(/(index\.html)?([?#].*)?$/, "").replace(/\/$/, "");
  for (const caption of exhibit.Pictures.flatMap((picture) => Object.values(picture.Captions ?? {}))) {
    if (pageOf(caption.Link) === pageOf(location.href)) caption.Link = "";
  }
  return exhibit;
}
