// A figure, by touch or from a keyboard. The referee reads it as it would a typed one.

import { icon } from "../icons.js";
import { button, h, useRef, useState } from "../ui.js";
import { msg, msg_in } from "../words.js";

const LONGEST = 40;

export function Keypad({ ask, answer }) {
  const [text, setText] = useState("");
  const display = useRef(null);
  const enter = () => text.trim() && answer(text);
  const key = (label, result, name = undefined) => button(label, () => setText(result.slice(0, LONGEST)), "plain", { "aria-label": name });
  const digit = (each) => key(each, text + each);
  const million = msg_in("keypad", "million");

  function showLetters() {
    setText(`${text.trim()} `);
    Object.assign(display.current, { inputMode: "text" }).focus(); // within the tap, or a phone shows no keyboard
  }

  function onkeydown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    enter();
  }

  const typing = { value: text, oninput: ({ target }) => setText(target.value), onkeydown, inputmode: "none", autocomplete: "off" };
  return h(
    ".keypad",
    h("input.display", { ...typing, ref: display, maxlength: LONGEST, "aria-label": msg("Value"), "data-focus": true }),
    key(icon("erase"), text.slice(0, -1), msg("Erase")),
    [..."123456789"].map(digit),
    key("±", text.startsWith("-") ? text.slice(1) : `-${text}`, msg("Minus")),
    digit("0"),
    key(".", `${text}.`, msg_in("keypad", "Point")),
    key(":", `${text}:`, msg("Colon, for a time")),
    key(million, `${text} ${million}`),
    button(msg("Unit…"), showLetters, "plain"),
    h(".row", ask.blank_allowed && button(msg("No value"), () => answer(""), "plain"), button(msg_in("keypad", "Enter"), enter)),
  );
}
