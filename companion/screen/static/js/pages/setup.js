// Setting up a game.

import { get } from "../api.js";
import { checkDevices, deviceList } from "../devices.js";
import { button, fill, h, region } from "../dom.js";
import { icon } from "../icons.js";
import { invitation } from "../joining.js";
import { dealAndStart } from "../starting.js";
import { toastError } from "../toast.js";
import { counted } from "../words.js";
import { OTHER_PACK, SNAKE_PACK, asRequest, isBought, loadDraft, newPlayer, optionsOf, saveDraft } from "./draft.js";
import { fieldsOf } from "./fields.js";
import { gameRow } from "./history.js";
import { playerList } from "./players.js";

const GAMES = {
  classic: ["Classic", "The best value wins", "2 to 6 players"],
  trump: ["Trump", "Call again on a draw", "2 or more players"],
  guess: ["Guess the Snake", "Name it from its clues", "1 or more players"],
  hissteria: ["Hissteria", "Teams collect sets", "4 or more players"],
};
const MINUTES = [5, 10, 20, 30];

export function setupPage() {
  const draft = loadDraft();
  const fields = fieldsOf(draft, changed);
  const steps = h("form.steps", { onsubmit });
  const fault = h("p.fault", { role: "alert" });
  const saved = h("section.panel.saved", { hidden: true });
  const devices = h(".stack");
  const drawDevices = region(devices, (working) => [
    deviceList(working),
    button("Check camera and microphone", () => checkDevices(working), "plain"),
  ]);
  let decks, lastGame;

  function changed(redraw) {
    fault.textContent = "";
    if (redraw) draw();
    saveDraft(draft);
  }

  function draw() {
    const choices = deckChoices(decks, draft.game);
    const playable = choices.filter(([, , unsuited]) => !unsuited).map(([name]) => name);
    if (!playable.includes(draft.deck)) draft.deck = playable[0];
    while (draft.game === "hissteria" && lastGame !== draft.game && draft.players.length < 4) {
      draft.players.push(newPlayer(draft.players.length));
    }
    lastGame = draft.game;
    const games = Object.entries(GAMES).map(([name, [title, ...about]]) => [name, [icon(name), h("b", title), about.map((line) => h("small", ` ${line}`))]]);
    fill(
      steps,
      step("Game", "whole", fields.tiles("game", games, "games")),
      step("Cards", "whole", fields.tiles("deck", choices, "decks"), isBought(draft) && packFields(draft, fields)),
      step("Players, clockwise", "", playerList(draft, changed)),
      h(".last-step", step("Time and rules", "", rules(draft, fields)), fault, h("button.button.big", "Let’s play")),
    );
  }

  function onsubmit(event) {
    event.preventDefault();
    dealAndStart(asRequest(draft)).catch((error) => (fault.textContent = error.message));
  }

  get("decks").then((shelf) => {
    decks = shelf.decks;
    draw();
  }, toastError);
  get("games").then(({ games }) => {
    const unfinished = games.filter((game) => !game.winners).slice(0, 1);
    fill(saved, h("h2", "Carry on"), h("ul.games-list", unfinished.map(gameRow))).hidden = !unfinished.length;
  }, toastError);

  const element = h(
    ".page.setup",
    h("h1.unseen", "Set up a game"),
    saved,
    steps,
    h(".aside", h("section.panel", h("h2", "Add a phone"), invitation()), h("section.panel", h("h2", "Devices"), devices)),
  );
  return { element, update: (state) => drawDevices(state.devices) };
}

const step = (title, look, ...content) => h("fieldset.panel", { class: look }, h("legend", title), content);

function deckChoices(decks, game) {
  const tile = (name, title, about, unsuited) => [name, [h("b", title), h("small", ` ${unsuited ? "Not suitable" : about}`)], unsuited];
  return [
    ...decks.filter((deck) => !deck.fault).map((deck) => tile(deck.name, deck.title, counted(deck.cards, "card"), !deck.games.includes(game))),
    tile(SNAKE_PACK, "Snakes of India", "Bought pack", game === "hissteria"),
    tile(OTHER_PACK, "Another pack", "Bought pack", game === "hissteria"),
  ];
}

const packFields = (draft, fields) =>
  h(
    ".row",
    draft.deck === OTHER_PACK && fields.text("categories", "What is on each card? Add :low where the lowest wins", "Speed, Weight, Price:low"),
    fields.number("cards", "Cards in the pack"),
  );

function rules(draft, fields) {
  const meant = optionsOf(draft);
  const limits = [...MINUTES.map((each) => [each, `${each} min`]), [null, "No limit"]];
  const minutes = fields.number("minutes", "Minutes", "No limit");
  const presets = fields.tiles("minutes", limits, "small");
  minutes.addEventListener("input", () => {
    presets.querySelectorAll("input").forEach((radio, at) => (radio.checked = limits[at][0] === draft.minutes));
  });
  return [
    presets,
    h(
      ".row",
      minutes,
      fields.number("turnSeconds", draft.game === "guess" ? "Seconds a clue" : "Seconds a turn", "No limit"),
      meant.rounds && fields.number("rounds", "Cards to guess", "All"),
    ),
    meant.open && fields.toggle("open", "Open cards", "Top cards are named before each call."),
    meant.refereeReads && fields.toggle("refereeReads", "The referee draws the cards", "No cards are needed, and everyone guesses."),
    meant.honour && fields.toggle("honour", "Play on honour", "No hands are shown. Players answer for themselves."),
  ];
}
