// Takes a button through its questions, and sends the press.

import { send } from "../api.js";
import { colouring } from "../colours.js";
import { closeSheet, confirmation, openSheet, sheetFault } from "../sheet.js";
import { settle } from "../taps.js";
import { toast } from "../toast.js";
import { picker } from "./pickers.js";

const PAGE = crypto.getRandomValues(new Uint32Array(2)).join("-");
const WORTH_KEEPING = ["cards", "number"]; // a refusal leaves these open, to be mended

export class Presser {
  #deck;
  #game;
  #asking; // the press whose question is on the sheet

  constructor(deck) {
    this.#deck = deck;
  }

  update(game) {
    this.#game = game;
    const press = this.#asking;
    const button = press && this.find(press.button);
    if (press && !press.sent && !(button && button.since <= press.revision)) {
      closeSheet();
      toast("The game has moved on.");
    }
  }

  find(id) {
    return this.#game.buttons.find((button) => button.id === id && button.enabled);
  }

  press(id) {
    const button = this.find(id);
    const { sitting, revision } = this.#game;
    if (button) this.#ask(button, { button: id, sitting, revision, page: PAGE, answers: {} }, 0);
  }

  #ask(button, press, index) {
    const ask = button.asks[index];
    const open = (title, content) => {
      openSheet(title, content, () => (this.#asking = undefined));
      this.#asking = press;
    };
    if (ask) {
      const answered = (answer) => {
        press.answers[ask.field] = answer;
        this.#ask(button, press, index + 1);
      };
      open(ask.prompt, picker(ask, { deck: this.#deck, colourOf: colouring(this.#game) }, answered));
    } else if (button.confirm) {
      open(button.confirm, confirmation(button.label, () => this.#send(button, press)));
    } else {
      this.#send(button, press);
    }
  }

  async #send(button, press) {
    if (press.sent) return;
    press.sent = true;
    settle();
    const reply = await send("press", press).catch((error) => ({ outcome: "failed", message: error.message }));
    const onTheSheet = this.#asking === press;
    const mendable = reply.outcome === "refused" && WORTH_KEEPING.includes(button.asks.at(-1)?.kind);
    if (onTheSheet && (mendable || reply.outcome === "failed")) {
      Object.assign(press, { sent: false, revision: reply.revision ?? press.revision });
      sheetFault(reply.message);
      return;
    }
    if (onTheSheet) closeSheet();
    if (["late", "failed"].includes(reply.outcome)) toast(reply.message);
  }
}
