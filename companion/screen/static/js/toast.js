// A short message for this page alone.

import { h, store, useStore } from "./ui.js";

const SHOWN_MS = 5000;
const shown = store("");
let timer;

export const Toast = () => h(".toast", { id: "toast", role: "status" }, useStore(shown));

export function toast(text) {
  shown.set(text);
  clearTimeout(timer);
  timer = setTimeout(() => shown.set(""), SHOWN_MS);
}

export const toastError = (error) => toast(error.message);
