// Controls that correct the pack as they are changed.

import { h, useState } from "../../ui.js";
import { unsentFor } from "./unsent.js";

/** Holds the `text` that is being typed. `send` is given it when the desk says that typing is over, unless it is forgotten. */
export function useTyping(desk, send) {
  const [text, setText] = useState(undefined);
  function forget() {
    desk.typed = undefined;
    setText(undefined);
  }
  function oninput({ target: { value } }) {
    setText(value);
    desk.typed = () => {
      forget();
      send(value);
    };
  }
  return { text, oninput, forget };
}

/** A field that shows what was last typed for it, until that is in the pack. `change` gives the correction for a text. */
export function Typed({ desk, label, value, change, correct = desk.correct, ...more }) {
  const unsent = unsentFor(desk.lesson, change(""));
  const known = String(unsent?.value ?? value);
  const { text = known, oninput } = useTyping(desk, (typed) => typed !== known && correct(change(typed)));
  const done = () => desk.typed?.();
  const aria = { "aria-label": label, "aria-invalid": Boolean(unsent?.refusal) };
  return h("input", { value: text, autocomplete: "off", maxlength: 80, oninput, onchange: done, onblur: done, ...aria, ...more });
}

export const labelled = (field, look = "") => h("label.field", { class: look }, field.label, h(Typed, field));

/** Gives the keyboard for a category. A phone's number pad has no colon, minus or quote. */
export function keysFor({ cards }, category) {
  const texts = cards.map((card) => card.figures[category.key]).flatMap(({ text, read }) => [text, read]);
  return texts.some((text) => /[:'′]|[-−]\d| ft |illion/.test(text)) ? "text" : "decimal";
}

export const heading = ({ label, unit }) => (unit ? `${label} (${unit})` : label);

export const goTo = (step) => location.assign(`#learn/${step}`);
