// Starting, resuming, leaving and discarding a game.

import { send } from "./api.js";
import { h } from "./ui.js";
import { closeSheet, confirmation, openSheet, sheetError } from "./sheet.js";
import { settle } from "./taps.js";
import { toast, toastError } from "./toast.js";

let onTheTable;

export function noteTheTable(game) {
  onTheTable = game;
}

export const isInPlay = (id) => onTheTable?.id === id && !onTheTable.over;

function goToTheTable() {
  closeSheet();
  location.hash = "";
}

/** Asks on the sheet, where a refusal is shown too. */
export function confirm(title, content, label, action, refusal) {
  openSheet(title, [content, confirmation(label, () => action().catch(sheetError), refusal)]);
}

/** A game in play is saved and left first, if the players agree. */
function atAFreeTable(action) {
  if (!onTheTable || onTheTable.over) return action();
  const { id, title } = onTheTable;
  const about = h("p.lead", `${title} is being played. It will be kept in History, to be resumed.`);
  return confirm("Leave the game in play?", about, "Save and leave", () => send("leave", { game: id }).then(action));
}

/** The clock starts with the game, so the cards are dealt first. Rejects a set-up that cannot be played. */
export async function dealAndStart(setup, remark) {
  const { instruction, directions } = await send("check", setup);
  const content = [
    remark && h("p", remark),
    h("p.lead", instruction),
    directions.length > 0 && h("ul.remarks", directions.map((text) => h("li", text))),
  ];
  return atAFreeTable(async () => confirm("Ready?", content, "Start", () => send("start", setup).then(goToTheTable), "Back"));
}

export async function resume(game) {
  settle();
  const sitDown = () => send("resume", { game }).then(goToTheTable);
  await (isInPlay(game) ? sitDown() : atAFreeTable(sitDown))?.catch(toastError);
}

export function leave(game) {
  settle();
  send("leave", { game }).then(goToTheTable, toastError);
}

/** To the set-up form, once `prepare` has filled in its draft. */
export function setUp(prepare) {
  async function go() {
    prepare();
    if (onTheTable) await send("leave", { game: onTheTable.id });
    goToTheTable();
  }
  atAFreeTable(go)?.catch(toastError);
}

export function discard({ id, title, deck }, then) {
  const inPlay = isInPlay(id);
  const about = [
    inPlay && h("p.lead", "This game is being played now. It will stop, on every screen."),
    h("p.lead", `${title} with ${deck} will leave History and the leaderboard. You can bring it back from Discarded games, in History.`),
  ];
  confirm(inPlay ? "Discard the game in play?" : "Discard this game?", about, "Discard", async () => {
    await send("discard", { game: id, inPlay });
    closeSheet();
    toast("The game is discarded.");
    then();
  });
}

export const restore = (game, then) => send("restore", { game }).then(then, toastError);
