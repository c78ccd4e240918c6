// One card, with everything about it that can be corrected.

import { button, h } from "../../dom.js";
import { closeSheet, openSheet } from "../../sheet.js";
import { crop, whole } from "./crops.js";
import { heading, keysFor, labelled, typed } from "./fields.js";

/** `first` is the key of the category that comes first and takes the keyboard, or "name". */
export function openCard(desk, key, first) {
  const { lesson } = desk;
  const card = lesson.cards.find((each) => each.key === key);
  const picture = lesson.pictures[key];

  function field(id, label, value, box, change, more) {
    const input = typed(desk, label, value, change, { "data-focus": id === first, onfocus: ({ target }) => target.select(), ...more });
    return { id, element: h(".beside", labelled(label, input), crop(picture, box)) };
  }

  const fields = [
    field("name", "Name", card.name, card.nameBox, (name) => ({ do: "set_name", card: key, name }), { maxlength: 80 }),
    ...lesson.categories.map((category) => {
      const { text, box, rowBox } = card.figures[category.key];
      const change = (figure) => ({ do: "set_figure", card: key, category: category.key, figure: figure.trim() || "unread" });
      return field(category.key, heading(category), text, box ?? rowBox, change, { placeholder: "Unread", inputmode: text === "-" ? "text" : keysFor(lesson, category) });
    }),
    field("set", "Set", card.set ?? "", null, (set) => ({ do: "put_in_set", card: key, set }), { placeholder: "None", maxlength: 80 }),
    ...Object.entries(card.clues).map(([label, clue]) => field(`clue ${label}`, label, clue, null, (text) => ({ do: "set_clue", card: key, label, text }))),
  ].sort((a, b) => (b.id === first) - (a.id === first));

  async function done(event) {
    event.preventDefault();
    await desk.settled();
    const refused = form.querySelector('[aria-invalid="true"]');
    if (refused) refused.focus();
    else closeSheet();
  }
  const thenClose = (change) => async () => (await desk.correctQuietly(change)) || closeSheet();
  const isFigure = first in card.figures;
  const form = h(
    "form.stack.one-card",
    { onsubmit: done },
    fields[0].element,
    h(".row", isFigure && button("No value", thenClose({ do: "set_figure", card: key, category: first, figure: "-" }), "plain"), h("button.button", "Done")),
    whole(picture, `The photo of ${card.name}`),
    fields.slice(1).map(({ element }) => element),
    button("Remove this card", thenClose({ do: "remove", key }), "no"),
  );
  openSheet(card.name, form, desk.redraw);
}
