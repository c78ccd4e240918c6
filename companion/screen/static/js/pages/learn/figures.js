// One category of the whole pack on one screen, each figure under its crop. Names likewise.

import { h, named, unseen } from "../../ui.js";
import { msg } from "../../words.js";
import { openCard } from "./card.js";
import { crop } from "./crops.js";

function grid({ cards, pictures }, look, field, describe) {
  const cells = cards.map((card) => {
    const { box, text, state } = describe(card);
    const shown = crop(pictures[card.key], box);
    const about = field !== "name" && (shown ? unseen(`${card.name}: `) : h("small", named(card.name), " "));
    const cell = { type: "button", class: state.replace(" ", "-"), onclick: () => openCard(card, field) };
    return h("li", { key: card.key }, h("button.cell", cell, shown, about, h("b", text)));
  });
  return h(".stack", h("p.dim", msg("Tap any that differs from its picture.")), h("ul.cells", { class: look }, cells));
}

export function Figures({ lesson, category: { key, unit } }) {
  const bare = (text) => (unit && text.endsWith(` ${unit}`) ? text.slice(0, -unit.length - 1) : text);
  return grid(lesson, "", key, ({ figures }) => {
    const { box, rowBox, text, state } = figures[key];
    return { box: box ?? rowBox, state, text: { "": msg("Unread"), "-": msg("No value") }[text] ?? bare(text) };
  });
}

export const Names = ({ lesson }) => grid(lesson, "names", "name", (c) => ({ box: c.nameBox, text: c.name, state: c.nameState }));
