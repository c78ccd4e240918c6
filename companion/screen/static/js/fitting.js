// Keeps every word and number whole. Names and figures can be of any length, and CSS alone can
// only break or clip one that is wider than its box.

const SMALLEST_PX = 11;
const EASY_PX = 13;
const CRAMPED = 0.8; // a word that would shrink to less than this asks for more room first
const SLACK_PX = 0.5;
const SAFELY = 0.98;

const fitters = new Map();
const range = new Range();

/** The elements whose own text is too wide, each with the share of its size that would fit. */
function tooWide(root, skipped) {
  const found = new Map();
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const element = node.parentElement;
    if (skipped.some((each) => each.contains(element))) continue;
    range.selectNodeContents(node);
    const { width } = range.getBoundingClientRect();
    const room = width && roomFor(element);
    if (room > 1 && width > room + SLACK_PX) found.set(element, room / width);
  }
  return found;
}

const zoomOf = (element) => Number(element.closest(".scene")?.style.zoom || 1);

function roomFor(element) {
  const css = getComputedStyle(element);
  if (["inline", "contents"].includes(css.display)) return roomFor(element.parentElement);
  const edges = [css.paddingLeft, css.paddingRight, css.borderLeftWidth, css.borderRightWidth];
  const room = edges.reduce((left, edge) => left - parseFloat(edge) * zoomOf(element), element.getBoundingClientRect().width);
  return css.clipPath === "none" ? room : 0;
}

export function unfitWords(root) {
  for (const element of root.querySelectorAll("[data-fit]")) {
    delete element.dataset.fit;
    element.style.fontSize = "";
  }
}

/** Says whether all is still easy to read. The style sheets give `data-fit="cramped"` what room they can. */
export function fitWords(root, skipped = []) {
  const cramped = [...tooWide(root, skipped)].filter(([, share]) => share < CRAMPED);
  for (const [element] of cramped) element.dataset.fit = "cramped";
  const sizes = [...tooWide(root, skipped)].map(([element, share]) => [
    element,
    parseFloat(getComputedStyle(element).fontSize) * share * SAFELY,
    SMALLEST_PX / zoomOf(element),
  ]);
  for (const [element, size, smallest] of sizes) {
    element.dataset.fit = size < smallest ? "cramped hopeless" : (element.dataset.fit ?? "");
    element.style.fontSize = `${Math.max(size, smallest)}px`;
  }
  return sizes.every(([, size, smallest]) => size / smallest >= EASY_PX / SMALLEST_PX);
}

/** `fit` sizes this part of the page, after the rest. Gives the function that ends this. */
export function fitApart(element, fit) {
  fitters.set(element, fit);
  return () => fitters.delete(element);
}

const due = new Set();

function refit() {
  document.body.classList.add("measuring");
  for (const root of due) {
    unfitWords(root);
    const parts = [...fitters.keys()].filter((each) => root.contains(each));
    fitWords(root, parts);
    for (const part of parts) fitters.get(part)(part);
  }
  document.body.classList.remove("measuring");
  due.clear();
}

function refitSoon(root = document.body) {
  if (!due.size) requestAnimationFrame(refit);
  due.add(root);
}

export function keepWordsWhole() {
  new MutationObserver((changes) => {
    for (const { target } of changes) {
      const element = target instanceof Element ? target : target.parentElement;
      if (element && !element.closest("[role=timer]")) refitSoon(element.closest("dialog") ?? document.body);
    }
  }).observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden", "open"] });
  let size;
  window.addEventListener("resize", () => {
    if (size !== (size = `${innerWidth} ${document.documentElement.clientHeight}`)) refitSoon();
  });
  document.fonts.addEventListener("loadingdone", () => refitSoon());
  document.addEventListener("load", () => refitSoon(), true); // a card's picture
}
