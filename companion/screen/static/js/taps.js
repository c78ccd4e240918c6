// After a tap changes what is under the finger, the second half of a double tap must hit nothing.

const SETTLE_MS = 400;
const root = document.documentElement;
let timer;

export function settle() {
  root.classList.add("settling");
  clearTimeout(timer);
  timer = setTimeout(() => root.classList.remove("settling"), SETTLE_MS);
}

export const settling = () => root.classList.contains("settling");

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
