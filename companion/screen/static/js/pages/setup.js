// Setting up a game.

import { get } from "../api.js";
import { checkDevices, deviceList } from "../devices.js";
import { fieldsOf } from "../fields.js";
import { useFresh } from "../fresh.js";
import { drawing } from "../icons.js";
import { Invitation } from "../joining.js";
import { offerButton } from "../lending/offer.js";
import { dealAndStart } from "../starting.js";
import { toastError } from "../toast.js";
import { Fault, button, h, useState } from "../ui.js";
import { cardCount, msg, plural } from "../words.js";
import { OwnCategories } from "./directions.js";
import { NEW_PACK, OTHER_PACK, SNAKE_PACK, asRequest, isBought, isForced, loadDraft, optionsOf, saveDraft, seated } from "./draft.js";
import { gameRow } from "./history.js";
import { PackOffers, lastPack } from "./learn/entry.js";
import { KeptPack, NEW_PACK_TITLE, NewPackOffer } from "./new_pack.js";
import { Players, levelChoice } from "./players.js";

const MINUTES = [5, 10, 20, 30];
const NO_LIMIT = msg("No limit");

export function SetupPage({ state: { devices, loans, kept } }) {
  const shelf = useFresh(["decks"], async () => {
    const [{ decks, games }, last] = await Promise.all([get("decks"), lastPack()]);
    return { decks, specs: games, last };
  });
  const past = useFresh(["games"], () => get("games"));
  const [edition, setEdition] = useState(0); // of the stored draft, which the quick way in may change
  function moreChoices() {
    saveDraft({ ...loadDraft(), deck: NEW_PACK, game: shelf.data.specs.find(({ learnsCards }) => learnsCards).name });
    setEdition(edition + 1);
    requestAnimationFrame(() => document.querySelector("form.steps").scrollIntoView());
  }
  const saved = past.data?.carryOn;
  const lendMe = [h("p", msg("This phone can see, listen and speak for the referee.")), offerButton("plain")];
  const check = button(msg("Check camera and microphone"), () => checkDevices(devices), "plain");
  return h(
    ".page.setup",
    h("h1.unseen", msg("Set up a game")),
    h(Fault, { text: shelf.fault }),
    kept?.unnamed && h(KeptPack, { kept }),
    shelf.data && h(NewPackOffer, { specs: shelf.data.specs, moreChoices }),
    // On a phone, the list of devices is far below.
    !loans.length && h("section.panel.row.lend-me", lendMe),
    saved && h("section.panel.saved", h("h2", msg("Carry on")), h("ul.games-list", gameRow(saved, past.check))),
    shelf.data && h(Steps, { shelf: shelf.data, key: edition }),
    h(
      ".aside",
      h("section.panel", h("h2", msg("Add a phone")), h("div", shelf.data && h(Invitation, { since: shelf.data }))),
      h("section.panel", h("h2", msg("Devices")), h(".stack", deviceList(devices), offerButton(), check)),
    ),
  );
}

const specOf = (draft, { specs }) => specs.find(({ name }) => name === draft.game) ?? specs[0];

/** The draft, with a game that exists and a deck that suits it. */
function suited(draft, shelf) {
  const spec = specOf(draft, shelf);
  const playable = deckTiles(shelf.decks, spec).filter(([, , unsuited]) => !unsuited).map(([name]) => name);
  return { ...draft, game: spec.name, deck: playable.includes(draft.deck) ? draft.deck : playable.find((name) => name !== NEW_PACK) };
}

function Steps({ shelf }) {
  const [chosen, setChosen] = useState(() => {
    const stored = loadDraft();
    const first = stored.deck ? stored : { ...stored, ...shelf.last?.choices };
    return seated(first, specOf(first, shelf));
  });
  const [fault, setFault] = useState("");
  const draft = suited(chosen, shelf);
  const spec = specOf(draft, shelf);

  function change(fields) {
    setFault("");
    setChosen((before) => {
      const changed = suited({ ...suited(before, shelf), ...fields }, shelf);
      const after = changed.game === before.game ? changed : seated(changed, specOf(changed, shelf));
      saveDraft(after);
      return after;
    });
  }

  function onsubmit(event) {
    event.preventDefault();
    setFault("");
    dealAndStart(asRequest(draft, spec)).catch((error) => setFault(error.message));
  }

  const fields = fieldsOf(draft, change);
  const size = fields.number("cards", msg("Cards in the pack"));
  const cards = [
    h(PackOffers, { draft, change, last: shelf.last }),
    fields.tiles("deck", deckTiles(shelf.decks, spec), "decks"),
    draft.deck === NEW_PACK && h(".row", size),
    isBought(draft) && (draft.deck === OTHER_PACK ? h(OwnCategories, { draft, change }, size) : h(".row", size)),
  ];
  const play = h("button.button.big", msg("Let’s play"));
  return [
    h(PlayAtOnce, { draft, shelf }),
    h(
      "form.steps",
      { onsubmit },
      step(msg("Game"), "whole", fields.tiles("game", shelf.specs.map(gameTile), "games")),
      step(msg("Cards"), "whole", cards),
      step(msg("Players, clockwise"), "", h(Players, { draft, spec, change })),
      h(".last-step", step(msg("Time and rules"), "", rules(draft, spec, fields)), h(Fault, { text: fault, reveal: true }), play),
    ),
  ];
}

/** A game against the computer, which needs nothing that has to be printed, bought or plugged in. */
function PlayAtOnce({ draft, shelf }) {
  const spec = shelf.specs.find(({ levels }) => levels.length > 0);
  const deck = shelf.decks.find(({ games }) => games.includes(spec?.name));
  const [level, setLevel] = useState(draft.level ?? spec?.levels[0].name);
  if (!deck) return null;
  function start() {
    const name = draft.players.find((player) => !player.computer && player.name.trim())?.name ?? msg("Player");
    const noCards = Object.fromEntries(spec.options.filter(({ seeded }) => seeded).map(({ field }) => [field, true]));
    dealAndStart({ game: spec.name, deck: deck.name, players: [{ name }], level, minutes: 5, ...noCards }).catch(toastError);
  }
  const offer = msg("Play five minutes of {game} with {deck}. The referee deals.", { game: spec.title, deck: deck.title });
  const controls = [levelChoice(msg("Level for a quick game"), spec, level, setLevel), button(msg("Play the computer"), start, "yes")];
  return h("section.panel.saved", h(".row.apart", h("div", h("h2", msg("No cards yet?")), h("p.dim", offer)), h(".row", controls)));
}

const step = (title, look, content) => h("fieldset.panel", { class: look }, h("legend", title), content);

function gameTile({ name, icon, title, tagline, fewest, most }) {
  const players = most
    ? plural("{fewest} to {count} player", "{fewest} to {count} players", most, { fewest })
    : plural("{count} or more players", "{count} or more players", fewest);
  return [name, [drawing(icon), h("b", title), [tagline, players].map((line) => h("small", ` ${line}`))]];
}

function deckTiles(decks, spec) {
  function tile(name, title, about, suits, lack = "") {
    const why = lack ? msg("Lacks {lack}", { lack }) : msg("Not suitable");
    return [name, [h("b", title), h("small", " ", suits ? about : why)], !suits];
  }
  const sound = decks.filter((deck) => !deck.fault);
  return [
    tile(NEW_PACK, NEW_PACK_TITLE, msg("Learnt as you play"), spec.learnsCards),
    ...sound.map((deck) => tile(deck.name, deck.title, cardCount(deck.cards), deck.games.includes(spec.name), deck.lacks[spec.name])),
    tile(SNAKE_PACK, msg("Snakes of India"), msg("Bought pack"), spec.withABoughtPack),
    tile(OTHER_PACK, msg("Another pack"), msg("Bought pack"), spec.withABoughtPack),
  ];
}

function rules(draft, spec, fields) {
  const options = optionsOf(draft, spec);
  const limits = MINUTES.map((minutes) => [minutes, msg("{minutes} min", { minutes })]);
  const toggle = (option) => fields.toggle(option.field, option.title, option.about, isForced(option, draft));
  return [
    fields.tiles("minutes", [...limits, [null, NO_LIMIT]], "small"),
    h(
      ".row",
      fields.number("minutes", msg("Minutes"), NO_LIMIT),
      fields.number("turnSeconds", spec.turnName === "clue" ? msg("Seconds a clue") : msg("Seconds a turn"), NO_LIMIT),
      options.filter(({ most }) => most).map(({ field, title }) => fields.number(field, title, NO_LIMIT)),
    ),
    options.filter(({ most }) => !most).map(toggle),
  ];
}
