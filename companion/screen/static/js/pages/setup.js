// Setting up a game.

import { get } from "../api.js";
import { checkDevices, deviceList } from "../devices.js";
import { button, fill, h, region, showFault } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { drawing } from "../icons.js";
import { invitation } from "../joining.js";
import { useThisDevice } from "../lending/offer.js";
import { dealAndStart } from "../starting.js";
import { counted } from "../words.js";
import { playAtOnce } from "./computer.js";
import { ownCategories } from "./directions.js";
import { OTHER_PACK, SNAKE_PACK, asRequest, isBought, isForced, loadDraft, newPlayer, optionsOf, saveDraft } from "./draft.js";
import { fieldsOf } from "./fields.js";
import { gameRow } from "./history.js";
import { packOffers } from "./learn/entry.js";
import { playerList } from "./players.js";

const MINUTES = [5, 10, 20, 30];

export function setupPage() {
  const draft = loadDraft();
  const fields = fieldsOf(draft, changed);
  const packs = packOffers(draft, changed);
  const steps = h("form.steps", { onsubmit });
  const fault = h("p.fault", { role: "alert" });
  const saved = h("section.panel.saved", { hidden: true });
  const atOnce = h("section.panel.saved", { hidden: true });
  const devices = h(".stack");
  const drawDevices = region(devices, (working) => [
    deviceList(working),
    useThisDevice(),
    button("Check camera and microphone", () => checkDevices(working), "plain"),
  ]);
  // On a phone, the list of devices is far below.
  const lendMe = h("section.panel.row.lend-me", h("p", "This phone can see, listen and speak for the referee."), useThisDevice("plain"));
  const categories = ownCategories(draft, changed);
  const joining = h("div");
  const drawSaved = region(saved, (game) => [h("h2", "Carry on"), h("ul.games-list", game && gameRow(game, () => past.check()))]);
  let decks, specs, spec;

  function changed(redraw) {
    fault.textContent = "";
    if (redraw) draw();
    else showForced();
    saveDraft(draft);
  }

  /** In place, since a name is being typed. */
  function showForced() {
    for (const option of optionsOf(draft, spec).filter(({ shuffles }) => shuffles)) {
      const disabled = isForced(option, draft);
      Object.assign(steps.querySelector(`[data-key="${option.field}"]`), { disabled, checked: disabled || draft[option.field] });
    }
  }

  function draw() {
    const before = spec;
    spec = specs.find(({ name }) => name === draft.game) ?? specs[0];
    draft.game = spec.name;
    const choices = deckChoices(decks, spec);
    const playable = choices.filter(([, , unsuited]) => !unsuited).map(([name]) => name);
    if (!playable.includes(draft.deck)) draft.deck = playable[0];
    while (spec.inTeams && spec !== before && draft.players.length < spec.fewest) {
      draft.players.push(newPlayer(draft.players.length));
    }
    fill(
      steps,
      step("Game", "whole", fields.tiles("game", specs.map(gameTile), "games")),
      step("Cards", "whole", packs.element, fields.tiles("deck", choices, "decks"), isBought(draft) && packFields(draft, fields, categories)),
      step("Players, clockwise", "", playerList(draft, spec, changed)),
      h(".last-step", step("Time and rules", "", rules(draft, spec, fields)), fault, h("button.button.big", "Let’s play")),
    );
    showForced();
    packs.update();
  }

  function onsubmit(event) {
    event.preventDefault();
    dealAndStart(asRequest(draft, spec)).catch((error) => showFault(fault, error.message));
  }

  const shelf = keepFresh(["decks"], async () => {
    [{ decks, games: specs }] = await Promise.all([get("decks"), packs.loaded]);
    fill(atOnce, playAtOnce(draft, specs, decks)).hidden = !atOnce.hasChildNodes();
    fill(joining, invitation()); // the referee may have started anew, with another code
    draw();
  });
  const past = keepFresh(["games"], async () => {
    const { carryOn } = await get("games");
    drawSaved(carryOn);
    saved.hidden = !carryOn;
  });

  function close() {
    shelf.close();
    past.close();
  }

  const element = h(
    ".page.setup",
    h("h1.unseen", "Set up a game"),
    shelf.fault,
    lendMe,
    saved,
    atOnce,
    steps,
    h(".aside", h("section.panel", h("h2", "Add a phone"), joining), h("section.panel", h("h2", "Devices"), devices)),
  );
  function update(state) {
    drawDevices(state.devices);
    lendMe.toggleAttribute("hidden", state.loans.length > 0);
  }

  return { element, close, update };
}

const step = (title, look, ...content) => h("fieldset.panel", { class: look }, h("legend", title), content);

function gameTile({ name, icon, title, tagline, fewest, most }) {
  const players = most ? `${fewest} to ${most} players` : `${fewest} or more players`;
  return [name, [drawing(icon), h("b", title), [tagline, players].map((line) => h("small", ` ${line}`))]];
}

function deckChoices(decks, spec) {
  const tile = (name, title, about, unsuited) => [name, [h("b", title), h("small", ` ${unsuited ? "Not suitable" : about}`)], unsuited];
  return [
    ...decks.filter((deck) => !deck.fault).map((deck) => tile(deck.name, deck.title, counted(deck.cards, "card"), !deck.games.includes(spec.name))),
    tile(SNAKE_PACK, "Snakes of India", "Bought pack", !spec.withABoughtPack),
    tile(OTHER_PACK, "Another pack", "Bought pack", !spec.withABoughtPack),
  ];
}

function packFields(draft, fields, categories) {
  const own = draft.deck === OTHER_PACK;
  return [h(".row", own && categories.field, fields.number("cards", "Cards in the pack")), own && categories.rows()];
}

function rules(draft, spec, fields) {
  const options = optionsOf(draft, spec);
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
      fields.number("turnSeconds", `Seconds a ${spec.turnName}`, "No limit"),
      options.filter(({ most }) => most).map(({ field, title }) => fields.number(field, title, "No limit")),
    ),
    options.filter(({ most }) => !most).map(({ field, title, about }) => fields.toggle(field, title, about)),
  ];
}
