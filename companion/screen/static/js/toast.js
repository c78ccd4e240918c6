// A short message for this page alone.

const SHOWN_MS = 5000;
const element = document.getElementById("toast");
let timer;

export function toast(text) {
  element.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => (element.textContent = ""), SHOWN_MS);
}

export const toastError = (error) => toast(error.message);
