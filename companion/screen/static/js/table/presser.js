// Takes a button through its questions, and sends the press.

import { send } from "../api.js";
import { showToThisDevice } from "../lending/hand.js";
import { closeSheet, confirmation, openSheet, sheetFault } from "../sheet.js";
import { PAGE } from "../storage.js";
import { table } from "../stream.js";
import { settle } from "../taps.js";
import { toast } from "../toast.js";
import { h, useRef, useStore } from "../ui.js";
import { msg } from "../words.js";
import { Countdown } from "./clock.js";
import { picker } from "./pickers.js";

const WORTH_KEEPING = ["cards", "number", "text"]; // a refusal leaves these open, to be mended
let asking; // the press whose question is on the sheet

/** Some buttons are for certain pages alone, each named by the start of its key. */
export const isOffered = (button) => !button.pages || button.pages.some((start) => start && PAGE.startsWith(start));

export function find(id) {
  const { game } = table.get();
  return (game?.over ? game.mendings : game?.buttons)?.find((button) => button.id === id && button.enabled && isOffered(button));
}

/** Any `answers` are to its first questions, which are then not put. */
export function press(id, answers = {}) {
  const button = find(id);
  if (!button) return;
  const { sitting, revision, over } = table.get().game;
  ask({ button, over, form: { button: id, sitting, revision, page: PAGE, answers: { ...answers } } }, Object.keys(answers).length);
}

// A question is withdrawn when its button is.
table.watchers.add(() => {
  const { game } = table.get();
  if (!asking || asking.sent || game?.sitting !== asking.form.sitting || game.over !== asking.over) return; // or the page closes it
  const button = find(asking.button.id);
  // What has been picked waits for a pause to end.
  if (button ? button.since <= asking.form.revision : game.clock.paused && !game.over) return;
  closeSheet();
  toast(msg("The game has moved on."));
});

function ask(pressing, index) {
  const { button, form } = pressing;
  const question = button.asks[index];
  function open(title, content) {
    openSheet(title, content, () => (asking = undefined));
    asking = pressing;
  }
  function answered(answer) {
    form.answers[question.field] = answer;
    ask(pressing, index + 1);
  }
  if (question) {
    open(question.prompts?.[form.answers[button.asks[index - 1]?.field]] ?? question.prompt, [
      h(Reminders, { id: button.id, index }),
      question.private && showToThisDevice(button.player, question.most),
      picker(question, table.get(), answered),
    ]);
  } else if (button.confirm) open(button.confirm, confirmation(button.label, () => void deliver(pressing)));
  else deliver(pressing);
}

/** The countdown and the clues, which the sheet covers. The newest stays in view as the list scrolls. */
function Reminders({ id, index }) {
  const state = useStore(table);
  const lines = useRef([]); // they stay through a pause, when the button is away
  lines.current = find(id)?.asks[index]?.reminders ?? lines.current;
  const list = (some) => h("ul.reminders", some.map(([label, text]) => h("li", h("small", label), " ", h("b", text))));
  return [h(".pinned", list(lines.current.slice(-1)), state.game && h(Countdown, { state })), list(lines.current.slice(0, -1))];
}

async function deliver(pressing) {
  if (pressing.sent) return;
  pressing.sent = true;
  settle();
  const { button, form } = pressing;
  const reply = await send("press", form).catch((error) => ({ outcome: "failed", message: error.message }));
  const mendable = reply.outcome === "refused" && WORTH_KEEPING.includes(button.asks.at(-1)?.kind);
  if (asking === pressing && (mendable || reply.outcome === "failed")) {
    pressing.sent = false;
    form.revision = reply.revision ?? form.revision;
    return sheetFault(reply.message);
  }
  if (asking === pressing) closeSheet();
  if (["late", "failed"].includes(reply.outcome) || reply.private) toast(reply.message);
}
