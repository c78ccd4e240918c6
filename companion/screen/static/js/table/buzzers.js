// The buzzers of Guess. They go off as a finger lands, or at a number key.

import { h } from "../dom.js";
import { sheetIsOpen } from "../sheet.js";
import { settling } from "../taps.js";
import { buttonRow } from "./buttons.js";

const RIVALRY_MS = 500;
const KEYS = "1234567890";

export const isBuzzer = (button) => button.look.startsWith("buzzer");

export function buzzers(presser) {
  const element = h(".buzzers", { role: "group", "aria-label": "Buzzers" });
  const ours = new Set(); // buzzed on this page, and yet to be shown the list of cards
  let buzzedAt = -Infinity;
  let state;
  let buttons = [];

  const draw = buttonRow(element, (id) => ({
    onpointerdown(event) {
      // Rivals on one tablet land within a moment of each other. Any other such tap is a slip.
      if (event.button !== 0 || (settling() && event.timeStamp - buzzedAt > RIVALRY_MS)) return;
      buzzedAt = event.timeStamp;
      presser.press(id);
    },
    onclick(event) {
      if (event.detail === 0) presser.press(id); // from a keyboard or a screen reader
      claim(id);
    },
  }));

  function claim(id) {
    ours.add(buttons.find((button) => button.id === id)?.player);
    offerTheCards();
  }

  /** With no microphone, whoever has the floor can only answer by touch. */
  function offerTheCards() {
    const guess = state.game.buttons.find((b) => b.place === "main" && b.asks.length && ours.has(b.player));
    if (!guess || sheetIsOpen() || state.devices.microphone) return;
    ours.delete(guess.player);
    presser.press(guess.id);
  }

  /** The number of the player's seat, which stays the same whoever reads or leaves. */
  const keyOf = ({ player }) => KEYS[state.game.seats.findIndex(({ name }) => name === player)];

  function onKey({ key, repeat, ctrlKey, altKey, metaKey }) {
    const button = buttons.find((each) => keyOf(each) === key);
    if (!button || repeat || ctrlKey || altKey || metaKey || sheetIsOpen()) return;
    presser.press(button.id);
    claim(button.id);
  }

  document.addEventListener("keydown", onKey);
  return {
    element,
    close: () => document.removeEventListener("keydown", onKey),
    update(latest, colourOf) {
      state = latest;
      buttons = state.game.buttons.filter((button) => isBuzzer(button));
      draw(buttons, colourOf);
      buttons.forEach((button, index) => (element.children[index].ariaKeyShortcuts = keyOf(button) ?? null));
      if (!buttons.length) ours.clear();
      offerTheCards();
    },
  };
}
