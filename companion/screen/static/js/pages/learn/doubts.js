// What could not be read, one at a time and always under the same thumb.

import { settle } from "../../taps.js";
import { button, h, named, useLatest, useLayoutEffect, useRef, useState } from "../../ui.js";
import { msg, msg_in } from "../../words.js";
import { openCard } from "./card.js";
import { crop, whole } from "./crops.js";
import { complain } from "./state.js";
import { correct, heading, keysFor, sendTyped, useTyping } from "./fields.js";
import { unsentFor } from "./unsent.js";

/** Gives the doubts. Each is a card, with a category unless it is the name that is in doubt. */
export const doubtsIn = ({ cards, categories, disagreements }) => [
  ...disagreements.map(({ card, category }) => ({ card, category })),
  ...categories.flatMap(({ key: category }) =>
    cards.filter(({ figures }) => figures[category].state === "doubtful").map(({ key }) => ({ card: key, category })),
  ),
  ...cards.filter((card) => card.nameState === "doubtful").map((card) => ({ card: card.key })),
];

export function Doubts({ lesson, doubts, go, ownBack }) {
  const [at, setAt] = useState(0);
  const [input, answering, asked] = [useRef(null), useRef(false), useLatest(at)];
  const cardOf = (doubt) => lesson.cards.find(({ key, figures }) => key === doubt?.card && (!doubt.category || doubt.category in figures));
  const card = cardOf(doubts[at]);
  const category = card && lesson.categories.find(({ key }) => key === doubts[at].category);
  const change = (text) => (category ? { do: "set_figure", ...doubts[at], figure: text } : { do: "set_name", ...doubts[at], name: text });
  // What was typed counts however the question is left, except by Skip.
  const { text, oninput, forget } = useTyping((typed) => typed.trim() && correct(change(typed)));
  const keeping = (action) => () => {
    sendTyped();
    action();
  };
  ownBack.current = keeping(() => move(-1));

  function move(by) {
    settle();
    complain("");
    forget();
    let next = at + by;
    while (doubts[next] && !cardOf(doubts[next])) next += by;
    if (doubts[next]) setAt(next);
    else go(by);
  }

  async function answer(said) {
    if (answering.current) return;
    answering.current = true;
    forget();
    const refusal = await correct(change(said));
    answering.current = false;
    if (!refusal && input.current && asked.current === at) move(1);
  }

  function readyToType() {
    const field = input.current;
    if (field && !field.value) field.focus({ preventScroll: true });
    if (field === document.activeElement) field.select();
  }

  useLayoutEffect(() => void (card ? readyToType() : doubts.length && move(1)), [at, !card]);
  if (!card) return !doubts.length && h("p.lead", msg("Nothing is in doubt."));

  const figure = category && card.figures[category.key];
  const clash = lesson.disagreements.find((each) => each.card === card.key && each.category === category?.key);
  const value = text ?? unsentFor(change(""))?.value ?? clash?.onCard ?? (category ? figure.text || figure.read : card.name);
  const photo = lesson.pictures[card.key];
  const place = h("p.dim", msg("{number} of {total}", { number: at + 1, total: doubts.length }), category && [" · ", named(card.name)]);
  const keyboard = { inputmode: category ? keysFor(lesson, category) : "text", autocomplete: "off", enterkeyhint: "next" };
  const other = clash ? msg("Keep the deck’s {figure}", { figure: figure.text }) : msg("No value");
  function onsubmit(event) {
    event.preventDefault();
    if (value.trim()) answer(value);
    else complain(msg("Type what the card says, or skip it."));
  }
  return h(
    "form.panel.doubt",
    { onsubmit },
    h("div", { "aria-live": "polite" }, place, h("h2", category ? heading(category) : msg("Name"))),
    h(".printed", crop(photo, category ? (figure.rowBox ?? figure.box) : card.nameBox) ?? whole(photo, card.name)),
    h(
      ".answer",
      h("input", { ref: input, value, oninput, "aria-label": msg("What the card says"), maxlength: 80, ...keyboard }),
      h("button.button.yes", msg_in("correct", "Right")),
    ),
    h(
      ".row.wide",
      category && button(other, () => answer(clash ? figure.text : "-"), "plain"),
      button(msg("Whole card"), keeping(() => openCard(card, undefined, readyToType)), "plain"),
      button(msg("Skip"), () => move(1), "plain"),
    ),
  );
}
