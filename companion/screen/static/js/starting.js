// Starting, resuming and leaving a game.

import { send } from "./api.js";
import { h } from "./dom.js";
import { confirmation, openSheet, sheetFault } from "./sheet.js";
import { settle } from "./taps.js";
import { toastError } from "./toast.js";

function goToTheTable() {
  location.hash = "";
}

/** The clock starts with the game, so the cards are dealt first. Rejects a set-up that cannot be played. */
export async function dealAndStart(setup) {
  const { instruction } = await send("check", setup);
  async function start({ currentTarget }) {
    currentTarget.disabled = true;
    await send("start", setup).then(goToTheTable, (error) => sheetFault(error.message));
    currentTarget.disabled = false;
  }
  openSheet("Ready?", [h("p.lead", instruction), confirmation("Start", start, "Back")]);
}

function act(path, game) {
  settle();
  send(path, { game }).then(goToTheTable, toastError);
}

export const resume = (game) => act("resume", game);

export const leave = (game) => act("leave", game);
