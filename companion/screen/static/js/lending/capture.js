// Runs on the browser's sound thread: turns the microphone into 16-bit blocks at 16 kHz.

const RATE = 16_000;
const BLOCK = 1600;

class Capture extends AudioWorkletProcessor {
  #block = new Int16Array(BLOCK);
  #filled = 0;
  #position = 0; // of the next sample to take, from the last of those already seen
  #last = 0;
  #open = true;

  constructor() {
    super();
    this.port.onmessage = () => (this.#open = false);
  }

  process([[input]]) {
    if (!input) return this.#open;
    for (; this.#position < input.length; this.#position += sampleRate / RATE) {
      const at = Math.floor(this.#position);
      const before = at ? input[at - 1] : this.#last;
      const value = before + (input[at] - before) * (this.#position - at);
      this.#block[this.#filled++] = Math.max(-1, Math.min(1, value)) * 32767;
      if (this.#filled < BLOCK) continue;
      this.port.postMessage({ samples: this.#block, began: currentTime + at / sampleRate - BLOCK / RATE });
      this.#filled = 0;
    }
    this.#position -= input.length;
    this.#last = input[input.length - 1];
    return this.#open;
  }
}

registerProcessor("capture", Capture);
