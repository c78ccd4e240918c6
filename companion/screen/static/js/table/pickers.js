// Ways to answer what a button asks: a player, a choice, cards or a number.

import { setColour } from "../colours.js";
import { button, h } from "../dom.js";
import { plain } from "../words.js";
import { keypad } from "./keypad.js";

const WORTH_A_SEARCH = 12;

export function picker(ask, { deck, colourOf }, answer) {
  if (ask.kind === "number") return keypad(ask, answer);
  if (ask.kind === "card" || ask.kind === "cards") return cardPicker(ask, deck, answer);
  const look = (option) =>
    ask.kind === "player" ? colourOf(option) : `pick ${setColour(deck.sets, option)}`;
  return h(".picks", ask.options.map((each) => button(String(each), () => answer(String(each)), look(each))));
}

function cardPicker(ask, deck, answer) {
  const several = ask.kind === "cards";
  const chosen = new Set();
  const done = button("", () => chosen.size && answer([...chosen]));
  const cards = deck.cards.filter((card) => !ask.options.length || ask.options.includes(card.set));
  const picks = new Map(cards.map((card) => [card, pick(card)]));

  function pick(card) {
    const look = `pick ${setColour(deck.sets, card.set)}`;
    if (!several) return button(card.name, () => answer(card.name), look);
    function toggle({ currentTarget }) {
      if (!chosen.delete(card.name)) chosen.add(card.name);
      currentTarget.setAttribute("aria-pressed", chosen.has(card.name));
      count();
    }
    return button(card.name, toggle, look, { "aria-pressed": "false" });
  }

  function count() {
    done.textContent = `Show ${chosen.size}${ask.private ? ` of ${ask.most}` : ""}`;
    done.setAttribute("aria-disabled", !chosen.size);
  }

  count();
  const bySet = several || ask.options.length > 0;
  const groups = (bySet ? deck.sets : [null])
    .map((set) => [set, cards.filter((card) => !bySet || card.set === set)])
    .filter(([, members]) => members.length)
    .map(([set, members]) => h("section", set && h("h3", set), h(".picks", members.map((card) => picks.get(card)))));
  return [
    ask.private && h("p.private", "Everyone else: look away! This goes to the referee alone."),
    cards.length > WORTH_A_SEARCH && search(picks, groups),
    h(".groups", groups),
    several && h(".row.sticky", done),
  ];
}

function search(picks, groups) {
  const nothing = h("p.dim", { role: "status" });
  const visible = () => [...picks.values()].filter((pick) => !pick.hidden);
  function narrow({ target }) {
    const wanted = plain(target.value);
    for (const [card, pick] of picks) {
      pick.hidden = ![card.name, ...card.also].some((name) => plain(name).includes(wanted));
    }
    for (const group of groups) group.hidden = !group.querySelector(".pick:not([hidden])");
    nothing.textContent = visible().length ? "" : "No card has that name.";
  }
  function takeTheOnlyOne(event) {
    if (event.key !== "Enter" || visible().length !== 1) return;
    event.preventDefault();
    visible()[0].click();
  }
  const field = h("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search the cards",
    autocomplete: "off",
    spellcheck: "false",
    // On a touch screen, focus would bring up a keyboard over the list.
    "data-focus": matchMedia("(pointer: fine)").matches,
    oninput: narrow,
    onkeydown: takeTheOnlyOne,
  });
  return [field, nothing];
}
