// One category of the whole pack on one screen, each figure under its crop. Names likewise.

import { h, named, unseen } from "../../ui.js";
import { msg } from "../../words.js";
import { openCard } from "./card.js";
import { crop } from "./crops.js";

function grid(desk, look, field, describe) {
  const { cards, pictures } = desk.lesson;
  const cells = cards.map((card) => {
    const { box, text, state } = describe(card);
    const shown = crop(pictures[card.key], box);
    const about = field !== "name" && (shown ? unseen(`${card.name}: `) : h("small", named(card.name), " "));
    const cell = { type: "button", class: state.replace(" ", "-"), onclick: () => openCard(desk, card, field) };
    return h("li", { key: card.key }, h("button.cell", cell, shown, about, h("b", text)));
  });
  return h(".stack", h("p.dim", msg("Tap any that differs from its picture.")), h("ul.cells", { class: look }, cells));
}

export function Figures({ desk, category: { key, unit } }) {
  const bare = (text) => (unit && text.endsWith(` ${unit}`) ? text.slice(0, -unit.length - 1) : text);
  return grid(desk, "", key, ({ figures }) => {
    const { box, rowBox, text, state } = figures[key];
    return { box: box ?? rowBox, state, text: { "": msg("Unread"), "-": msg("No value") }[text] ?? bare(text) };
  });
}

export const Names = ({ desk }) => grid(desk, "names", "name", (card) => ({ box: card.nameBox, text: card.name, state: card.nameState }));
