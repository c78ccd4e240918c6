// Decides what of the picture to send and when, and packs it as lending/patches.py expects.

import { Changes, TILE } from "./changes.js";

const ACROSS = 16;
const QUALITY = 0.8;
const BYTES_A_SECOND = 170_000;
const MOST_SAVED = 300_000; // bytes, for when a card comes
// Seconds between patches: while a card lands, while something stirs, and at most.
const KEEN_GAP = 0.055;
const USUAL_GAP = 0.16;
const LONGEST_GAP = 0.32;
const BRISK = 0.012; // of the picture: so much change may be a card
const STIRRING = 0.004; // any less is a resting hand, or a shadow
const KEEN_SECONDS = 0.3;
const COARSE_ABOVE = 0.35; // of the tiles
const SHAKEN_ABOVE = 0.5;
// A tile is sent once more after it stops, since it may have been blurred or out of focus.
const SETTLE_SECONDS = 0.6;
const SHARPEN_SECONDS = 0.1;
const FOCUS_SECONDS = 1.5;

const canvasPen = () => document.createElement("canvas").getContext("2d", { alpha: false });

export class Patches {
  #changes;
  #owedAt;
  #coarse;
  #whole = canvasPen();
  #sheet = canvasPen();
  #saved = MOST_SAVED;
  #lookedAt = 0;
  #sentAt = 0;
  #keenUntil = 0;
  #shaken = 0;
  wantsWhole = true;

  constructor(width, height) {
    this.size = { width, height };
    Object.assign(this.#whole.canvas, this.size);
    this.#changes = new Changes(width, height);
    this.#owedAt = new Float64Array(this.#changes.count).fill(Infinity);
    this.#coarse = new Uint8Array(this.#changes.count);
  }

  /** Null if it is not yet time. A patch with no tiles says that nothing has moved. */
  next(video, now) {
    this.#saved = Math.min(MOST_SAVED, this.#saved + BYTES_A_SECOND * (now - this.#lookedAt));
    this.#lookedAt = now;
    const waited = now - this.#sentAt;
    if (waited < KEEN_GAP || this.#saved < 0) return null;
    const { tiles: changed, share } = this.#changes.look(video);
    if (share > BRISK && this.#saved > MOST_SAVED / 4) this.#keenUntil = now + KEEN_SECONDS;
    const stirring = share > STIRRING && this.#saved > MOST_SAVED / 2;
    const gap = now < this.#keenUntil ? KEEN_GAP : stirring ? USUAL_GAP : LONGEST_GAP;
    if (waited < gap && !this.wantsWhole) return null;

    const { count } = this.#changes;
    const coarse = !this.wantsWhole && changed.length > COARSE_ABOVE * count;
    this.#shaken = !this.wantsWhole && changed.length > SHAKEN_ABOVE * count ? this.#shaken + 1 : 0;
    const tiles = this.wantsWhole ? [...Array(count).keys()] : this.#withThoseOwed(changed, coarse, now);
    if (this.wantsWhole) this.#owedAt.fill(now + FOCUS_SECONDS);
    const jpeg = tiles.length ? this.#packed(video, tiles, coarse) : new Uint8Array();
    this.#changes.noteSent(tiles);
    this.#saved -= jpeg.length;
    this.#sentAt = now;
    this.wantsWhole = false;
    const fields = { ...this.size, tiles: mask(tiles), ...(coarse && { coarse }), ...(this.#shaken > 1 && { moved: true }) };
    return { fields, jpeg };
  }

  #withThoseOwed(changed, coarse, now) {
    const [owedAt, tiles] = [this.#owedAt, new Set(changed)];
    for (const tile of changed) {
      owedAt[tile] = now + (coarse ? SHARPEN_SECONDS : SETTLE_SECONDS);
      this.#coarse[tile] = coarse;
    }
    for (let tile = 0; tile < owedAt.length && !coarse; tile++) {
      if (owedAt[tile] > now || (now < this.#keenUntil && !this.#coarse[tile])) continue;
      tiles.add(tile);
      owedAt[tile] = this.#coarse[tile] ? now + FOCUS_SECONDS : Infinity;
      this.#coarse[tile] = 0;
    }
    return [...tiles].sort((a, b) => a - b);
  }

  #packed(video, tiles, coarse) {
    const [side, { columns }, { canvas }] = [coarse ? TILE / 2 : TILE, this.#changes, this.#sheet];
    this.#whole.drawImage(video, 0, 0, this.size.width, this.size.height);
    Object.assign(canvas, { width: ACROSS * side, height: Math.ceil(tiles.length / ACROSS) * side });
    tiles.forEach((tile, at) => {
      const [x, y] = [(tile % columns) * TILE, Math.floor(tile / columns) * TILE];
      this.#sheet.drawImage(this.#whole.canvas, x, y, TILE, TILE, (at % ACROSS) * side, Math.floor(at / ACROSS) * side, side, side);
    });
    // Not toBlob, which waits until the page is idle.
    const text = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return bytes;
  }
}

function mask(tiles) {
  const bytes = new Uint8Array(Math.ceil(((tiles.at(-1) ?? -1) + 1) / 8));
  for (const tile of tiles) bytes[tile >> 3] |= 128 >> (tile & 7);
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
