// Plays the program's chimes and recordings, and passes on its narration.

const usualSpeed = 175; // words a minute
const baseOf = (language) => language.toLowerCase().split(/[-_]/)[0];

// Any other voice would send the text to its maker. The first asking starts loading them.
async function localVoices() {
  if (!window.speechSynthesis) return [];
  if (speechSynthesis.getVoices().length === 0) {
    await new Promise((resolve) => {
      speechSynthesis.onvoiceschanged = resolve;
      setTimeout(resolve, 1000);
    });
  }
  return speechSynthesis.getVoices().filter((voice) => voice.localService);
}

export class Sound {
  // Once this is set, narration is only written, for the visitor's own screen reader to say.
  hasScreenReader = false;
  #audio;
  #recording = new Audio();
  #speaking; // an AbortController

  constructor(program, element, narration) {
    this.base = program.base;
    this.narration = narration;
    // A browser allows sound only after a touch or a key.
    for (const type of ["pointerup", "keydown"]) element.addEventListener(type, () => (this.#audio ??= new AudioContext()).resume());
    program.on("chime", (chime) => this.#chime(chime));
    program.on("news", ({ passages }) => this.#write(passages));
    program.on("hush", () => this.#speaking?.abort());
    program.on("speak", async (utterance) => program.send({ type: "said", serial: utterance.serial, spoken: await this.#speak(utterance) }));
  }

  #chime({ samples, rate }) {
    if (!this.#audio) return;
    const levels = Float32Array.from(new Int16Array(samples.buffer), (sample) => sample / 2 ** 15);
    const buffer = this.#audio.createBuffer(1, levels.length, rate);
    buffer.copyToChannel(levels, 0);
    const source = new AudioBufferSourceNode(this.#audio, { buffer });
    source.connect(this.#audio.destination);
    source.start();
  }

  // Old lines stay a while, as a screen reader may not have reached them.
  #write(passages) {
    const keptLines = 8;
    const line = document.createElement("p");
    for (const { text, language } of passages) line.append(Object.assign(document.createElement("span"), { textContent: text + " ", lang: language }));
    this.narration.append(line);
    if (this.narration.children.length > keptLines) this.narration.firstChild.remove();
  }

  // Resolves, when it ends, to whether it could be heard.
  async #speak({ passages, recording, script, ...manner }) {
    this.#speaking?.abort();
    this.#speaking = new AbortController();
    const { signal } = this.#speaking;
    const isRead = await this.#read(passages, manner, signal);
    if (!recording || signal.aborted) return isRead;
    return this.#play(recording, manner, signal).catch(() => signal.aborted || this.#read(script, manner, signal));
  }

  async #read(passages, { volume, speed }, signal) {
    if (passages.length > 0) this.#write(passages);
    if (this.hasScreenReader) return true;
    const voices = passages.length > 0 ? await localVoices() : [];
    if (voices.length > 0) signal.onabort = () => speechSynthesis.cancel();
    let isSpoken = passages.length === 0;
    for (const { text, language } of passages) {
      const voice = voices.find(({ lang }) => baseOf(lang) === baseOf(language));
      if (!voice || signal.aborted) continue;
      const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, volume, rate: speed / usualSpeed });
      await new Promise((resolve) => speechSynthesis.speak(Object.assign(utterance, { onend: resolve, onerror: resolve })));
      isSpoken = true;
    }
    return isSpoken;
  }

  // It is fetched whole, as Safari would otherwise need a server that sends parts of files.
  async #play(file, { volume }, signal) {
    const response = await fetch(new URL(file, this.base), { signal });
    const audio = this.#recording;
    URL.revokeObjectURL(audio.src);
    Object.assign(audio, { src: URL.createObjectURL(await response.blob()), volume });
    signal.onabort = () => audio.pause();
    await audio.play();
    await new Promise((resolve) => (audio.onpause = resolve));
    return true;
  }
}
