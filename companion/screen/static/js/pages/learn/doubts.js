// What could not be read, one at a time, what matters most first, and always under the same thumb.

import { sheetIsOpen } from "../../sheet.js";
import { settle } from "../../taps.js";
import { button, h, named, useLatest, useLayoutEffect, useListener, useRef, useState } from "../../ui.js";
import { msg, msg_in } from "../../words.js";
import { openCard } from "./card.js";
import { crop, whole } from "./crops.js";
import { complain } from "./state.js";
import { correct, heading, keysFor, sendTyped, useTyping } from "./fields.js";
import { unsentFor } from "./unsent.js";

export function Doubts({ lesson, doubts, go, ownBack }) {
  const [at, setAt] = useState(0);
  const [input, question, answering, asked] = [useRef(null), useRef(null), useRef(false), useLatest(at)];
  const cardOf = (doubt) => lesson.cards.find(({ key, figures }) => key === doubt?.card && (!doubt.category || doubt.category in figures));
  const card = cardOf(doubts[at]);
  const category = card && lesson.categories.find(({ key }) => key === doubts[at].category);
  const offers = card ? doubts[at].offers : [];
  const change = (text) =>
    category ? { do: "set_figure", card: card.key, category: category.key, figure: text } : { do: "set_name", card: card.key, name: text };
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
    if (offers.length) return question.current?.focus({ preventScroll: true }); // a phone's keyboard would hide them
    if (field && !field.value) field.focus({ preventScroll: true });
    if (field === document.activeElement) field.select();
  }

  function typeOver() {
    input.current.focus();
    input.current.select();
  }

  useListener(document, "keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat || sheetIsOpen());
    if (!offers.length || !isPlain || event.target.matches("input, select")) return;
    const offer = offers.find(({ key }) => key === event.key.toLowerCase());
    if (offer) answer(offer.text);
    else if (/^[\d.,-]$/.test(event.key)) typeOver();
  });
  useLayoutEffect(() => void (card ? readyToType() : doubts.length && move(1)), [at, !card]);
  if (!card) return !doubts.length && h("p.lead", msg("Nothing is in doubt."));

  const figure = category && card.figures[category.key];
  const { isDisagreement } = doubts[at];
  const given = !category ? card.name : figure.state === "corrected" && !isDisagreement ? figure.text : "";
  const value = text ?? unsentFor(change(""))?.value ?? given;
  const photo = lesson.pictures[card.key];
  const part = crop(photo, category ? (figure.rowBox ?? figure.box) : card.nameBox);
  const place = h("p.dim", msg("{number} of {total}", { number: at + 1, total: doubts.length }), category && [" · ", named(card.name)]);
  const keyboard = { inputmode: category ? keysFor(lesson, category) : "text", autocomplete: "off", enterkeyhint: "next" };
  function offer({ key, text: reading }, number) {
    const said = reading === "-" ? msg("No value") : reading;
    const label = isDisagreement && number ? msg("Keep the deck’s {figure}", { figure: said }) : said;
    const shortcut = h("kbd", { "aria-hidden": true }, key);
    return button([shortcut, label], () => answer(reading), number ? "plain" : "yes", { "aria-keyshortcuts": key });
  }
  const nothing = h("p.dim", category ? msg("It could not be read.") : msg("Correct the name, or say that it is right."));
  const placeholder = offers.length ? msg("Something else") : undefined;
  function onsubmit(event) {
    event.preventDefault();
    if (value.trim()) answer(value);
    else complain(msg("Type what the card says, or skip it."));
  }
  return h(
    "form.panel.doubt",
    { onsubmit },
    h("div", { "aria-live": "polite", tabindex: -1, ref: question }, place, h("h2", category ? heading(category) : msg("Name"))),
    part ? h(".printed", part) : photo && h(".printed.all", whole(photo, card.name)),
    (part || offers.length > 0) && h(".rivals", offers.length ? offers.map(offer) : nothing),
    h(
      ".answer",
      h("input", { ref: input, value, placeholder, oninput, "aria-label": msg("What the card says"), maxlength: 80, ...keyboard }),
      h("button.button", { class: offers.length && !value ? "plain" : "yes" }, msg_in("correct", "Right")),
    ),
    h(
      ".row.wide",
      category && button(msg("No value"), () => answer("-"), "plain"),
      button(msg("Whole card"), keeping(() => openCard(card, undefined, readyToType)), "plain"),
      button(msg("Skip"), () => move(1), "plain"),
    ),
  );
}
