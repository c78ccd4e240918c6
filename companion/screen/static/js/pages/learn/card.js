// One card, with everything about it that can be corrected.

import { closeSheet, dialog, openSheet } from "../../sheet.js";
import { button, h, useLayoutEffect, useStore } from "../../ui.js";
import { msg } from "../../words.js";
import { crop, whole } from "./crops.js";
import { known } from "./state.js";
import { correct, finishTyping, heading, keysFor, labelled, sendTyped } from "./fields.js";
import { flush } from "./outbox.js";

/** `first` is the key of the category that comes first and takes the keyboard, or "name". */
export const openCard = (opened, first, onClose = undefined) => openSheet(opened.name, h(OneCard, { opened, first }), onClose);

function OneCard({ opened, first }) {
  const { lesson } = useStore(known);
  useLayoutEffect(() => sendTyped, []);
  const { key } = opened;
  const card = lesson.cards.find((each) => each.key === key) ?? opened;
  const picture = lesson.pictures?.[key];

  function field(id, label, value, box, change, more = {}) {
    const onfocus = ({ target }) => target.select();
    const input = labelled({ label, value, change, "data-focus": id === first || undefined, onfocus, ...more });
    return h(".beside", { key: id }, input, crop(picture, box));
  }

  function figureField(category) {
    const { text, box, rowBox } = card.figures[category.key];
    const change = (figure) => ({ do: "set_figure", card: key, category: category.key, figure: figure.trim() || "unread" });
    const inputmode = text === "-" ? "text" : keysFor(lesson, category);
    return field(category.key, heading(category), text, box ?? rowBox, change, { placeholder: msg("Unread"), inputmode });
  }

  const clueField = ([label, clue]) =>
    field(`clue ${label}`, label, clue, null, (text) => ({ do: "set_clue", card: key, label, text }), { maxlength: undefined });

  const [top, ...others] = [
    field("name", msg("Name"), card.name, card.nameBox, (name) => ({ do: "set_name", card: key, name })),
    ...lesson.categories.filter((category) => category.key in card.figures).map(figureField),
    field("set", msg("Set"), card.set ?? "", null, (set) => ({ do: "put_in_set", card: key, set }), { placeholder: msg("None") }),
    ...Object.entries(card.clues).map(clueField),
  ].sort((a, b) => Number(b.key === first) - Number(a.key === first));

  async function onsubmit(event) {
    event.preventDefault();
    finishTyping();
    await flush();
    const refused = dialog.querySelector('input[aria-invalid="true"]');
    if (refused instanceof HTMLElement) refused.focus();
    else closeSheet();
  }
  const thenClose = (form) => async () => (await correct(form)) || closeSheet();
  const noValue = thenClose({ do: "set_figure", card: key, category: first, figure: "-" });
  return h(
    "form.stack.one-card",
    { onsubmit },
    top,
    h(".row", first in card.figures && button(msg("No value"), noValue, "plain"), h("button.button", msg("Done"))),
    whole(picture, msg("The photo of {card}", { card: card.name })),
    others,
    button(msg("Remove this card"), thenClose({ do: "remove", key }), "no"),
  );
}
