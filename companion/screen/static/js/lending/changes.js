// Which tiles of the picture have changed since they were sent, going by a small grey copy.

export const TILE = 64;
const CELLS = 8; // along a tile's side
const FLICKER = 1.12; // a tile may grow this much brighter or darker, and be the same
const LEAST_STEP = 10; // grey levels, in a picture with no noise
const MOST_STEP = 24;
const STEPS_OF_NOISE = 4.5;
const FEWEST_CELLS = 2;

export class Changes {
  #pen;
  #scale;
  #now;
  #sent;

  constructor(width, height) {
    this.columns = Math.ceil(width / TILE);
    this.rows = Math.ceil(height / TILE);
    this.count = this.columns * this.rows;
    this.#scale = [width, height].map((side) => (side * CELLS) / TILE);
    const canvas = Object.assign(document.createElement("canvas"), { width: this.columns * CELLS, height: this.rows * CELLS });
    this.#pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    [this.#now, this.#sent] = [0, 1].map(() => new Uint8Array(this.count * CELLS * CELLS)); // tile by tile
  }

  /** The tiles, and the share of the whole picture that has changed in them. */
  look(video) {
    this.#shrink(video);
    const differences = this.#differences();
    const [tiles, size] = [[], CELLS * CELLS];
    const ofTile = (tile) => differences.subarray(tile * size, (tile + 1) * size);
    const means = Float32Array.from({ length: this.count }, (_, tile) => sum(ofTile(tile)) / size).sort();
    const step = Math.min(MOST_STEP, Math.max(LEAST_STEP, STEPS_OF_NOISE * means[this.count >> 2]));
    let cells = 0;
    for (let tile = 0; tile < this.count; tile++) {
      let changed = 0;
      for (const difference of ofTile(tile)) if (difference > step) changed++;
      if (changed < FEWEST_CELLS) continue;
      tiles.push(tile);
      cells += changed;
    }
    return { tiles, share: cells / differences.length };
  }

  /** The rest keep their old look, so that a slow change adds up until it is noticed. */
  noteSent(tiles) {
    const size = CELLS * CELLS;
    for (const tile of tiles) this.#sent.set(this.#now.subarray(tile * size, (tile + 1) * size), tile * size);
  }

  #shrink(video) {
    const [across, down] = [this.columns * CELLS, this.rows * CELLS];
    this.#pen.drawImage(video, 0, 0, this.#scale[0], this.#scale[1]);
    const { data } = this.#pen.getImageData(0, 0, across, down);
    for (let y = 0, at = 0; y < down; y++) {
      for (let x = 0; x < across; x++, at += 4) {
        const tile = Math.floor(y / CELLS) * this.columns + Math.floor(x / CELLS);
        this.#now[(tile * CELLS + (y % CELLS)) * CELLS + (x % CELLS)] = (data[at] + 2 * data[at + 1] + data[at + 2]) >> 2;
      }
    }
  }

  #differences() {
    const [now, sent, size] = [this.#now, this.#sent, CELLS * CELLS];
    const differences = new Uint8Array(now.length);
    for (let start = 0; start < now.length; start += size) {
      const ratio = (1 + sum(now.subarray(start, start + size))) / (1 + sum(sent.subarray(start, start + size)));
      const gain = Math.min(FLICKER, Math.max(1 / FLICKER, ratio));
      for (let at = start; at < start + size; at++) differences[at] = Math.min(255, Math.abs(now[at] - gain * sent[at]));
    }
    return differences;
  }
}

function sum(numbers) {
  let total = 0;
  for (let at = 0; at < numbers.length; at++) total += numbers[at];
  return total;
}
