// The middle of the screen, sized to the room that there is, since nobody scrolls a television.
// Each game brings the script that draws its own kinds of scene.

import scenes from "/games.js";
import { colouring } from "../colours.js";
import { fitApart, fitWords, unfitWords } from "../fitting.js";
import { h, useLayoutEffect, useRef } from "../ui.js";

// Ever shorter forms of a scene, which the style sheets draw. The last is used if none fits.
const FORMS = ["", "sideways", "brief pictured", "brief", "brief listed airy", "brief listed"];
const ZOOMS = [1.3, 1.2, 1.1, 1, 0.93, 0.86, 0.8];
const ZOOM_WHEN_SCROLLED = 0.9;
const ROOMY_REM = 40;
const NARROWEST_CARD_REM = 9.5; // in full
const NARROWEST_ENLARGED_CARD_REM = 14;
const SMALLEST_FIGURE_PX = 16;

const Headline = ({ scene }) => h("h2", scene.headline);

export function Stage({ state: { game, deck }, ...more }) {
  const stage = useRef(null);
  useLayoutEffect(() => fitApart(stage.current, fit), []);
  const scene = h(scenes[game.stage.kind] ?? Headline, { scene: game.stage, deck, colourOf: colouring(game) });
  // A scene that differs is made anew, so that its cards turn over again.
  return h("section.stage", { ref: stage, ...more }, h(".scene", { key: JSON.stringify(game.stage) }, scene));
}

const pixels = (element, property) => parseFloat(getComputedStyle(element)[property]);

function fit(stage) {
  const scene = stage.firstElementChild;
  const rem = pixels(document.documentElement, "fontSize");
  const inPlay = stage.closest(".table"); // beside a result it may be as tall as it likes
  const zooms = ZOOMS.filter((zoom) => zoom <= 1 || (inPlay && stage.clientWidth > ROOMY_REM * rem));
  const cardWidth = () => stage.querySelector(".hand:not(.face-down) > li")?.getBoundingClientRect().width ?? Infinity;
  const draw = (form, zoom) => {
    unfitWords(stage);
    scene.className = `scene ${form}`;
    scene.style.zoom = zoom;
  };
  const isShort = () => !inPlay || document.body.offsetHeight <= pixels(document.body, "minHeight") + 1;
  const isNarrow = (zoom) => cardWidth() < rem * (zoom > 1 ? NARROWEST_ENLARGED_CARD_REM * zoom : NARROWEST_CARD_REM);
  const figuresStandOut = (zoom) =>
    [...stage.querySelectorAll(".called dd")].every((each) => pixels(each, "fontSize") * zoom >= SMALLEST_FIGURE_PX);

  for (const form of FORMS) {
    for (const zoom of zooms) {
      draw(form, zoom);
      if (!isShort() || (!form.startsWith("brief") && isNarrow(zoom))) continue;
      const readsEasily = fitWords(stage) && figuresStandOut(zoom);
      if ((readsEasily || form === FORMS.at(-1)) && isShort()) return;
    }
  }
  draw(`${FORMS.at(-1)} overlong`, ZOOM_WHEN_SCROLLED);
  fitWords(stage);
}
