// Starting, resuming, leaving and discarding a game.

import { send } from "./api.js";
import { closeSheet, confirmation, openSheet, sheetError } from "./sheet.js";
import { table } from "./stream.js";
import { settle } from "./taps.js";
import { toast, toastError } from "./toast.js";
import { h } from "./ui.js";
import { msg } from "./words.js";

const onTheTable = () => table.get().game;
const isInPlay = (id) => onTheTable()?.id === id && !onTheTable().over;

function goToTheTable() {
  closeSheet();
  location.hash = "";
}

/** Asks on the sheet, where a refusal is shown too. */
export const confirm = (title, content, label, action, refusal = undefined) =>
  openSheet(title, [content, confirmation(label, () => action().catch(sheetError), refusal)]);

/** A game in play is saved and left first, if the players agree. */
async function atAFreeTable(action) {
  const game = onTheTable();
  if (!game || game.over) return action();
  const about = h("p.lead", msg("{game} is being played. It will be kept in History, to be resumed.", { game: game.title }));
  confirm(msg("Leave the game in play?"), about, msg("Save and leave"), () => send("leave", { game: game.id }).then(action));
}

/** The clock starts with the game, so the cards are dealt first. Rejects a set-up that cannot be played. */
export async function dealAndStart(setup, remark = "", more = undefined) {
  const { instruction, directions } = await send("check", setup);
  const content = [
    remark && h("p", remark),
    h("p.lead", instruction),
    directions.length > 0 && h("ul.remarks", directions.map((text) => h("li", text))),
    more,
  ];
  const start = () => send("start", setup).then(goToTheTable);
  return atAFreeTable(() => confirm(msg("Ready?"), content, msg("Start"), start, msg("Back")));
}

export function resume(game) {
  settle();
  const sitDown = () => send("resume", { game }).then(goToTheTable);
  (isInPlay(game) ? sitDown() : atAFreeTable(sitDown)).catch(toastError);
}

export function leave(game) {
  settle();
  send("leave", { game }).then(goToTheTable, toastError);
}

/** To the set-up form, once `prepare` has filled in its draft. */
export function setUp(prepare) {
  async function go() {
    prepare();
    if (onTheTable()) await send("leave", { game: onTheTable().id });
    goToTheTable();
  }
  atAFreeTable(go).catch(toastError);
}

export function discard({ id, title, deck }, then) {
  const inPlay = isInPlay(id);
  const effect = msg(
    "{game} with {deck} will leave History and the leaderboard. You can bring it back from Discarded games, in History.",
    { game: title, deck },
  );
  const about = [inPlay && h("p.lead", msg("This game is being played now. It will stop, on every screen.")), h("p.lead", effect)];
  confirm(inPlay ? msg("Discard the game in play?") : msg("Discard this game?"), about, msg("Discard"), async () => {
    await send("discard", { game: id, inPlay });
    closeSheet();
    toast(msg("The game is discarded."));
    then();
  });
}

export const restore = (game, then) => send("restore", { game }).then(then, toastError);
