// Starting a game with one deck, from wherever that deck is shown.

import { get } from "../api.js";
import { select } from "../fields.js";
import { openSheet, sheetError, sheetFault } from "../sheet.js";
import { dealAndStart, setUp } from "../starting.js";
import { toastError } from "../toast.js";
import { BusyButton, button, h, useState } from "../ui.js";
import { msg } from "../words.js";
import { asRequest, chooseDeck, loadDraft, saveDraft, seated } from "./draft.js";
import { Players } from "./players.js";

export function playButton({ name }, look = "", about = undefined) {
  async function open() {
    const { decks, games } = await get("decks");
    const deck = decks.find((each) => each.name === name && each.games.length);
    if (!deck) throw new Error(msg("That deck has been changed or removed meanwhile. Look for it in Decks."));
    chooseDeck(deck);
    openSheet(msg("Play with {title}", deck), h(QuickSetup, { deck, specs: games }));
  }
  return h(BusyButton, { action: () => open().catch(toastError), look: `yes ${look}`, "aria-label": about }, msg("Play with it"));
}

/** It asks only for the game and the players. No rule that it does not show is carried over from the last game. */
function QuickSetup({ deck, specs }) {
  const specOf = ({ game }) => specs.find(({ name }) => name === game);
  const [draft, setDraft] = useState(() => seated(loadDraft(), specOf(loadDraft())));
  const spec = specOf(draft);
  const plain = { ...draft, turnSeconds: null, ...Object.fromEntries(spec.options.map(({ field }) => [field, undefined])) };

  function change(fields) {
    const changed = { ...draft, ...fields };
    const after = fields.game ? seated(changed, specOf(changed)) : changed;
    saveDraft(after);
    setDraft(after);
  }
  function onsubmit(event) {
    event.preventDefault();
    sheetFault("");
    dealAndStart(asRequest(plain, spec)).catch(sheetError);
  }
  const suited = specs.filter(({ name }) => deck.games.includes(name)).map(({ name, title }) => [name, title]);
  const why = ({ name, title }) => deck.lacks[name] && h("small.dim", msg("{game} needs {lack}.", { game: title, lack: deck.lacks[name] }));
  return h(
    "form.stack.quick-setup",
    { onsubmit },
    h("label.field", msg("Game"), select(msg("Game"), suited, draft.game, (game) => change({ game }))),
    specs.map(why),
    h(Players, { draft: plain, spec, change }),
    h("p.dim", draft.minutes ? msg("Time limit: {minutes} min", draft) : msg("No time limit")),
    h(".row", button(msg("More choices"), () => setUp(() => chooseDeck(deck)), "plain"), h("button.button.yes", msg("Let’s play"))),
  );
}
