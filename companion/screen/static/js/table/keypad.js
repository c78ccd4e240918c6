// A figure, by touch or from a keyboard. The referee reads it as it would a typed one.

import { button, h } from "../dom.js";
import { icon } from "../icons.js";

export function keypad(ask, answer) {
  const display = h("input.display", {
    inputmode: "none",
    autocomplete: "off",
    maxlength: 40,
    "aria-label": "Value",
    "data-focus": true,
    onkeydown(event) {
      if (event.key !== "Enter") return;
      event.preventDefault();
      enter();
    },
  });
  const enter = () => display.value.trim() && answer(display.value);
  const key = (label, change, name) =>
    button(label, () => (display.value = change(display.value).slice(0, display.maxLength)), "plain", { "aria-label": name });
  const digit = (each) => key(each, (text) => text + each);
  function showLetters() {
    display.inputMode = "text";
    display.value = `${display.value.trim()} `;
    display.focus();
  }
  return h(
    ".keypad",
    display,
    key(icon("erase"), (text) => text.slice(0, -1), "Erase"),
    [..."123456789"].map(digit),
    key("±", (text) => (text.startsWith("-") ? text.slice(1) : `-${text}`), "Minus"),
    digit("0"),
    key(".", (text) => `${text}.`, "Point"),
    key(":", (text) => `${text}:`, "Colon, for a time"),
    key("million", (text) => `${text} million`),
    button("Unit…", showLetters, "plain"),
    h(".row", ask.blank_allowed && button("No value", () => answer(""), "plain"), button("Enter", enter)),
  );
}
