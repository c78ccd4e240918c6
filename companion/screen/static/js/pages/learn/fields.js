// Corrections, and the fields that make them as they are typed in.

import { h, useState } from "../../ui.js";
import { complain, update } from "./state.js";
import { deliver } from "./outbox.js";
import { entryFor, unsentFor } from "./unsent.js";

let typing; // sends what is in the field that is being typed in
let lastTry;

export const sendTyped = () => typing?.();

/** Gives the refusal, if there is one. */
export function correct(form, action = "correct") {
  sendTyped(); // it came first
  update({ fault: "" });
  complain("");
  const tried = deliver(entryFor(action, form));
  lastTry = tried;
  tried.then(() => lastTry === tried && (lastTry = undefined));
  return tried;
}

/** Leaves the field, as a tap on a button need not. Gives the refusal of what was on its way. */
export function finishTyping() {
  sendTyped();
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  return lastTry;
}

/** Notes how to send a correction that is still being made. It is sent before any other, and on leaving. */
export const hold = (send) => void (typing = send);

/** Holds the `text` that is being typed. It is given to `send` when typing is over, unless it is forgotten. */
export function useTyping(send) {
  const [text, setText] = useState(undefined);
  function forget() {
    typing = undefined;
    setText(undefined);
  }
  function oninput({ target: { value } }) {
    setText(value);
    typing = () => {
      forget();
      send(value);
    };
  }
  return { text, oninput, forget };
}

/** A field that shows what was last typed for it, until that is in the pack. `change` gives the correction for a text. */
export function Typed({ label, value, change, send = correct, ...more }) {
  const unsent = unsentFor(change(""));
  const known = String(unsent?.value ?? value);
  const { text = known, oninput } = useTyping((typed) => typed !== known && send(change(typed)));
  const aria = { "aria-label": label, "aria-invalid": Boolean(unsent?.refusal) };
  return h("input", { value: text, autocomplete: "off", maxlength: 80, oninput, onchange: sendTyped, onblur: sendTyped, ...aria, ...more });
}

export const labelled = (field, look = "") => h("label.field", { class: look }, field.label, h(Typed, field));

/** Gives the keyboard for a category. A phone's number pad has no colon, minus or quote. */
export function keysFor({ cards }, category) {
  const texts = cards.map((card) => card.figures[category.key]).flatMap(({ text, read }) => [text, read]);
  return texts.some((text) => /[:'′]|[-−]\d| ft |illion/.test(text)) ? "text" : "decimal";
}

export const heading = ({ label, unit }) => (unit ? `${label} (${unit})` : label);

export const goTo = (step) => location.assign(`#learn/${step}`);
