// One category of the whole pack on one screen, each figure under its crop. Names likewise.

import { h, named, unseen } from "../../dom.js";
import { openCard } from "./card.js";
import { crop } from "./crops.js";

const HINT = "Tap any that differs from its picture.";

function grid(desk, look, field, describe) {
  const { cards, pictures } = desk.lesson;
  const cells = cards.map((card) => {
    const { box, text, state } = describe(card);
    const shown = crop(pictures[card.key], box);
    const about = field !== "name" && (shown ? unseen(`${card.name}: `) : h("small", named(card.name), " "));
    return h("li", h("button.cell", { type: "button", class: state.replace(" ", "-"), "data-key": card.key, onclick: () => openCard(desk, card.key, field) }, shown, about, h("b", text)));
  });
  return { element: h(".stack", h("p.dim", HINT), h("ul.cells", { class: look }, cells)), toBeSeen: true };
}

export function figuresStep(desk, categoryKey) {
  const { unit } = desk.lesson.categories.find(({ key }) => key === categoryKey);
  const bare = (text) => (unit && text.endsWith(` ${unit}`) ? text.slice(0, -unit.length - 1) : text);
  return grid(desk, "", categoryKey, ({ figures }) => {
    const { box, rowBox, text, state } = figures[categoryKey];
    return { box: box ?? rowBox, state, text: { "": "Unread", "-": "No value" }[text] ?? bare(text) };
  });
}

export const namesStep = (desk) => grid(desk, "names", "name", (card) => ({ box: card.nameBox, text: card.name, state: card.nameState }));
