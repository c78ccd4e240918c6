// A number, by touch or from a keyboard.

import { button, h } from "../dom.js";
import { icon } from "../icons.js";

export function keypad(ask, answer) {
  const display = h("input.display", {
    inputmode: "none",
    autocomplete: "off",
    maxlength: 18,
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
  return h(
    ".keypad",
    display,
    key(icon("erase"), (text) => text.slice(0, -1), "Erase"),
    [..."123456789"].map(digit),
    key("±", (text) => (text.startsWith("-") ? text.slice(1) : `-${text}`), "Minus"),
    digit("0"),
    key(".", (text) => (text.includes(".") ? text : `${text}.`), "Point"),
    h(".row", ask.blank_allowed && button("No value", () => answer(""), "plain"), button("Enter", enter)),
  );
}
