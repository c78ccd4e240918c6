// One loan of one device, from the offer to its end.

import { localNow, setClock } from "./clock.js";

const UPLOAD_MS = 2500; // then a new connection is quicker than waiting for this one
const MS_A_BYTE = 0.01; // more, for a large picture on a slow link
const OFFER_MS = 20_000;

/** The loan is over for good. Its message, if any, says why. */
export class Ended extends Error {}

/** The loan may be offered again. */
export class Broken extends Error {}

/** Null if it is worth trying again. */
async function exchange(path, body, type, patience) {
  const askedAt = localNow();
  let response, text;
  try {
    const signal = AbortSignal.timeout(patience);
    response = await fetch(`api/${path}`, { method: "POST", body, headers: { "Content-Type": type }, signal });
    text = await response.text();
  } catch {
    return null;
  }
  if ([429, 503].includes(response.status)) return null;
  if (response.status === 404) throw new Broken();
  const reply = response.headers.get("Content-Type") === "application/json" ? JSON.parse(text) : { fault: text };
  if (!response.ok) throw new Ended(reply.fault);
  setClock(reply.now, askedAt);
  return reply;
}

export class Link {
  #over = new AbortController();
  #offer;
  #onLoan;
  loan;

  /** `offer` gives the fields of the offer, and `onLoan` is given the referee's answer. */
  constructor(offer, onLoan) {
    [this.#offer, this.#onLoan] = [offer, onLoan];
  }

  get open() {
    return !this.#over.signal.aborted;
  }

  get reason() {
    return this.#over.signal.reason;
  }

  close(reason = new Broken()) {
    this.#over.abort(reason);
  }

  /** At once, if it is closed already. */
  onClose(action) {
    if (this.open) this.#over.signal.addEventListener("abort", action);
    else action();
  }

  closed() {
    return new Promise((resolve) => this.onClose(resolve));
  }

  async offer(more = {}) {
    if (!this.open) throw this.reason;
    if (this.loan) return;
    const loan = await exchange("loans", JSON.stringify({ ...this.#offer(), ...more }), "application/json", OFFER_MS);
    if (!loan) throw new Broken();
    this.#onLoan((this.loan = loan));
    if (!this.open) throw this.reason;
  }

  address(what) {
    return `loans/${this.loan.token}/${what}`;
  }

  /** The reply, or null if there was none. */
  async send(what, fields = {}, body = new Uint8Array()) {
    const path = `${this.address(what)}?${new URLSearchParams(fields)}`;
    try {
      return await exchange(path, body, "application/octet-stream", UPLOAD_MS + MS_A_BYTE * body.byteLength);
    } catch (error) {
      this.close(error);
      return null;
    }
  }

  /** Opens a camera or microphone for as long as the link lasts. */
  async capture(wanted) {
    const stream = await navigator.mediaDevices.getUserMedia(wanted);
    for (const track of stream.getTracks()) {
      track.addEventListener("ended", () => this.close());
      this.onClose(() => track.stop());
    }
    if (!this.open) throw this.reason;
    return stream;
  }
}
