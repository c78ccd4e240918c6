// Choosing files, and downloading cards to print.

import { toastError } from "../toast.js";
import { button, h, useState } from "../ui.js";
import { msg } from "../words.js";

const KEEP_A_DOWNLOAD_MS = 60_000;

export const PAPERS = [["a4", msg("A4")], ["letter", msg("US Letter")]];
export const USUAL_PAPER = /-(US|CA)$/.test(navigator.language) ? "letter" : "a4";

export function filePicker(label, onFiles, look = "", more = {}) {
  function onchange({ target }) {
    const files = [...target.files];
    target.value = ""; // so that the same file, once mended, can be chosen again
    if (files.length) onFiles(files);
  }
  return h("label.button", { class: look }, h("input.unseen", { type: "file", onchange, ...more }), label);
}

/** It is fetched first, so that a deck which cannot be printed gives a message and not a broken file. */
export async function download(response, name) {
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_A_DOWNLOAD_MS);
}

/** A button that says `meanwhile` until its `action` is done. It is never disabled, and so keeps the focus. */
export function SlowButton({ action, label, meanwhile, look = "", ...more }) {
  const [busy, setBusy] = useState(false);
  async function onclick() {
    if (busy) return;
    setBusy(true);
    await action().catch(toastError);
    setBusy(false);
  }
  return button(busy ? meanwhile : label, onclick, look, { "aria-busy": busy || undefined, ...more });
}
