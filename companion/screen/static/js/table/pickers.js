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

/** A tap only picks. Nothing counts until the button below, which says what is picked, is pressed. */
function cardPicker(ask, deck, answer) {
  const several = ask.kind === "cards";
  const chosen = new Set();
  const marks = new Map(ask.marks);
  const ready = () => chosen.size > 0 && chosen.size <= ask.most;
  const done = button("", () => ready() && answer(several ? [...chosen] : [...chosen][0]));
  const cards = deck.cards
    .filter((card) => !ask.options.length || ask.options.includes(card.set))
    .filter((card) => !ask.among.length || ask.among.includes(card.name));
  const picks = new Map(cards.map((card) => [card, pick(card)]));

  function pick({ name, set }) {
    function choose({ detail }) {
      if (!several) chosen.clear();
      if (!chosen.delete(name)) chosen.add(name);
      redraw();
      if (!several && detail === 0) done.focus(); // from a keyboard or a screen reader
    }
    const label = marks.has(name) ? [h("s", name), h("small", ` ${marks.get(name)}`)] : name;
    return button(label, choose, `pick ${setColour(deck.sets, set)}`);
  }

  function wording() {
    if (!several) return chosen.size ? `Confirm ${[...chosen][0]}` : "Pick a card";
    if (chosen.size > ask.most) return `${chosen.size - ask.most} too many`;
    return `Show ${chosen.size}${ask.private ? ` of ${ask.most}` : ""}`;
  }

  function redraw() {
    for (const [card, each] of picks) each.setAttribute("aria-pressed", chosen.has(card.name));
    done.textContent = wording();
    done.setAttribute("aria-disabled", !ready());
  }

  /** A name that was typed has been checked already. */
  const take = (card) => (several ? picks.get(card).click() : answer(card.name));

  redraw();
  const bySet = several || ask.options.length > 0;
  const groups = (bySet ? deck.sets : [null])
    .map((set) => [set, cards.filter((card) => !bySet || card.set === set)])
    .filter(([, members]) => members.length)
    .map(([set, members]) => h("section", set && h("h3", set), h(".picks", members.map((card) => picks.get(card)))));
  return [
    ask.private && h("p.private", "Everyone else: look away! This goes to the referee alone."),
    cards.length > WORTH_A_SEARCH && search(picks, groups, take),
    h(".groups", groups),
    h(".row.sticky", done),
  ];
}

function search(picks, groups, take) {
  const nothing = h("p.dim", { role: "status" });
  const visible = () => [...picks.keys()].filter((card) => !picks.get(card).hidden);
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
    take(visible()[0]);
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
