// One category of the whole pack on one screen, each figure under its crop. Names likewise.

import { button, h, named, unseen } from "../../ui.js";
import { msg } from "../../words.js";
import { openCard } from "./card.js";
import { crop } from "./crops.js";
import { correct } from "./fields.js";
import { once } from "./unsent.js";

function grid({ cards, pictures }, look, field, describe, more = undefined) {
  const cells = cards.map((card) => {
    const { box, text, state } = describe(card);
    const shown = crop(pictures[card.key], box);
    const about = field !== "name" && (shown ? unseen(`${card.name}: `) : h("small", named(card.name), " "));
    const cell = { type: "button", class: state.replace(" ", "-"), onclick: () => openCard(card, field) };
    return h("li", { key: card.key }, h("button.cell", cell, shown, about, h("b", text)));
  });
  return h(".stack", h("p.dim", msg("Tap any that differs from its picture.")), h("ul.cells", { class: look }, cells), more);
}

export function Figures({ lesson, category: { key, unit } }) {
  const bare = (text) => (unit && text.endsWith(` ${unit}`) ? text.slice(0, -unit.length - 1) : text);
  const unchecked = lesson.cards.filter(({ figures }) => figures[key].box && figures[key].unchecked);
  const shown = Object.fromEntries(unchecked.map((card) => [card.key, card.figures[key].text]));
  const confirm = button(msg("These all match"), once(() => correct({ do: "confirm", category: key, shown })), "yes");
  const footer = unchecked.length > 0 && h(".row", confirm, h("small.dim.offer", msg("Otherwise they are checked in play.")));
  function describe({ figures }) {
    const { box, rowBox, text, state } = figures[key];
    return { box: box ?? rowBox, state, text: { "": msg("Unread"), "-": msg("No value") }[text] ?? bare(text) };
  }
  return grid(lesson, "", key, describe, footer);
}

export const Names = ({ lesson }) => grid(lesson, "names", "name", (c) => ({ box: c.nameBox, text: c.name, state: c.nameState }));
