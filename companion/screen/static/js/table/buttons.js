// A row of the referee's buttons. Each keeps its element, so news never cancels a tap under way.

import { h, region } from "../dom.js";
import { icon } from "../icons.js";

const ICONS = { Undo: "undo", Pause: "pause", Resume: "play" };

const contents = (label, hint, place) => [
  place === "bar" && icon(ICONS[label]),
  h("span.label", label),
  hint && h("small", ` ${hint}`),
];

export function buttonRow(element, handlersFor) {
  const kept = new Map();

  function make(id) {
    const node = h("button", { type: "button", ...handlersFor(id) });
    kept.set(id, { node, draw: region(node, contents) });
    return kept.get(id);
  }

  return (buttons, colourOf) => {
    for (const [id, { node }] of kept) {
      if (buttons.some((button) => button.id === id)) continue;
      node.remove();
      kept.delete(id);
    }
    buttons.forEach(({ id, label, hint, place, look, player, enabled }, index) => {
      const { node, draw } = kept.get(id) ?? make(id);
      draw(label, hint, place);
      node.className = `button ${place === "bar" ? "plain" : look} ${colourOf(player)}`;
      node.setAttribute("aria-disabled", !enabled);
      if (element.children[index] !== node) element.insertBefore(node, element.children[index] ?? null);
    });
  };
}
