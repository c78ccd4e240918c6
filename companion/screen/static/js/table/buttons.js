// The referee's buttons. Each is keyed, so news never cancels a tap under way.

import { icon } from "../icons.js";
import { sheetIsOpen } from "../sheet.js";
import { settling } from "../taps.js";
import { h, useLayoutEffect, useListener, useRef } from "../ui.js";
import { msg } from "../words.js";
import { press } from "./presser.js";

const RIVALRY_MS = 500;
const KEYS = "1234567890";

export const isBuzzer = (button) => button.look.startsWith("buzzer");

export const gameButton = ({ id, label, hint, look, enabled, sign }, colour = "", more = {}) =>
  h(
    "button.button",
    { key: id, type: "button", class: `${look} ${colour}`, "aria-disabled": !enabled, onclick: () => settling() || press(id), ...more },
    sign && icon(sign),
    h("span.label", label),
    hint && h("small", ` ${hint}`),
  );

/** The buzzers of Guess. They go off as a finger lands, or at a number key. */
export function Buzzers({ game, hasMicrophone, colourOf }) {
  const buttons = game.buttons.filter(isBuzzer);
  const ours = useRef(new Set()).current; // buzzed on this page, and yet to be shown the list of cards
  const buzzedAt = useRef(-Infinity);

  /** The number of the player's seat, which stays the same whoever reads or leaves. */
  const keyOf = ({ player }) => KEYS[game.seats.findIndex(({ name }) => name === player)];

  /** With no microphone, whoever has the floor can only answer by touch. */
  function offerTheCards() {
    const guess = game.buttons.find(({ place, asks, player }) => place === "main" && asks.length && ours.has(player));
    if (!guess || sheetIsOpen() || hasMicrophone) return;
    ours.delete(guess.player);
    press(guess.id);
  }

  function claim({ id, player }, pressed) {
    if (!pressed) press(id);
    ours.add(player);
    offerTheCards();
  }

  useLayoutEffect(() => {
    if (!buttons.length) ours.clear();
    offerTheCards();
  }, [game]);

  useListener(document, "keydown", ({ key, repeat, ctrlKey, altKey, metaKey }) => {
    const button = buttons.find((each) => keyOf(each) === key);
    if (button && !(repeat || ctrlKey || altKey || metaKey || sheetIsOpen())) claim(button, false);
  });

  const buzzer = (button) =>
    gameButton(button, colourOf(button.player), {
      "aria-keyshortcuts": keyOf(button),
      onpointerdown(event) {
        // Rivals on one tablet land within a moment of each other. Any other such tap is a slip.
        if (event.button !== 0 || (settling() && event.timeStamp - buzzedAt.current > RIVALRY_MS)) return;
        buzzedAt.current = event.timeStamp;
        press(button.id);
      },
      onclick: ({ detail }) => claim(button, detail > 0), // a keyboard or a screen reader has no pointer
    });
  return h(".buzzers", { role: "group", "aria-label": msg("Buzzers") }, buttons.map(buzzer));
}
