// The page's end of the worker, in which the Go program runs.

// The page downloads the program, since Chromium crashes the tab if it ends a worker that is piping a stream.
async function download(showProgress) {
  const response = await fetch(new URL("program.bin", import.meta.url));
  if (!response.ok) throw new Error(`the program: ${response.status}`);
  const total = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      if (total) showProgress(Math.min(received / total, 1));
      stream.enqueue(chunk);
    },
  });
  const program = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(program, { headers: { "Content-Type": "application/wasm" } });
}

// A Program has an event for each kind of message. Its "failed" may come at any time.
export class Program extends EventTarget {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #stills = new Map(); // what awaits each, by its serial
  #serial = 0;

  // The exhibit's files are below base.
  constructor(base) {
    super();
    this.base = new URL(base, location.href).href;
    const announce = (detail) => this.dispatchEvent(new CustomEvent(detail.type, { detail }));
    this.#worker.onmessage = ({ data }) => announce(data);
    this.#worker.onerror = ({ message }) => announce({ type: "failed", reason: message });
    this.failed = new Promise((_, reject) => this.on("failed", ({ reason }) => reject(new Error(reason))));
    this.ready = Promise.race([this.failed, new Promise((resolve) => this.on("ready", resolve))]);
    this.on("still", ({ serial, bitmap }) => {
      this.#stills.get(serial)(bitmap);
      this.#stills.delete(serial);
    });
    WebAssembly.compileStreaming(download((fraction) => announce({ type: "progress", fraction })))
      .then((module) => this.#worker.postMessage(module))
      .catch((error) => announce({ type: "failed", reason: String(error) }));
  }

  on(type, listener) {
    this.addEventListener(type, ({ detail }) => listener(detail));
  }

  // It must be ready.
  send(message, transfer = []) {
    this.#worker.postMessage({ ...message, base: this.base }, transfer);
  }

  // Returns a manifest.Manifest.
  async exhibit(query = "") {
    const response = await fetch(new URL("exhibit.json" + query, this.base), { cache: "no-cache" });
    if (!response.ok) throw new Error(`the exhibit: ${response.status}`);
    return response.json();
  }

  // Returns a bitmap of the invitation, or of the first picture's label. files has blobs that stand for the exhibit's.
  async still(exhibit, { ofLabel = false, files = new Map() }) {
    await this.ready;
    const serial = this.#serial++;
    this.send({ type: "still", serial, exhibit, ofLabel, files });
    return Promise.race([this.failed, new Promise((resolve) => this.#stills.set(serial, resolve))]);
  }
}
