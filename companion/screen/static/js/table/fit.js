// Sizes what is on the stage to the room that there is, since nobody scrolls a television.

const LARGEST = 1.2;
const SMALLEST = 0.6;
const SMALLEST_ON_A_PHONE = 0.8; // which can be scrolled
const SMALLEST_IN_FULL = 0.8; // below this, cards show only the row that was called
const STEP = 0.04;
const NARROWEST_CARD_REM = 9.5;

export function fit(stage) {
  const content = stage.firstElementChild;
  if (!content) return;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const roomy = stage.clientWidth > 40 * rem && stage.closest(".table");

  function shrink(floor) {
    for (let zoom = roomy ? LARGEST : 1; zoom >= floor; zoom -= STEP) {
      content.style.zoom = zoom;
      if (stage.scrollHeight <= stage.clientHeight) return true;
    }
    return false;
  }

  content.classList.remove("brief");
  const cardWidth = () => stage.querySelector(".hand > li")?.getBoundingClientRect().width ?? Infinity;
  if (shrink(SMALLEST_IN_FULL) && cardWidth() >= NARROWEST_CARD_REM * rem) return;
  content.classList.add("brief");
  if (!shrink(roomy ? SMALLEST : SMALLEST_ON_A_PHONE)) stage.querySelector(".latest, .best")?.scrollIntoView({ block: "nearest" });
}

/** Gives the function that stops it. */
export function keepFitted(stage) {
  const observer = new ResizeObserver(() => requestAnimationFrame(() => fit(stage)));
  observer.observe(stage);
  document.fonts.ready.then(() => fit(stage));
  return () => observer.disconnect();
}
