// Ways to answer what a button asks: a player, a choice, cards or a number.

import { colouring, setColour } from "../colours.js";
import { button, h, useRef, useState } from "../ui.js";
import { msg, msg_in, plain, plural } from "../words.js";
import { Keypad } from "./keypad.js";

const WORTH_A_SEARCH = 12;
const LONGEST_TEXT = 40;

export function picker(ask, { deck, game }, answer) {
  if (ask.kind === "number") return h(Keypad, { ask, answer });
  if (ask.kind === "text") return h(Typed, { ask, answer });
  if (ask.kind === "card" || ask.kind === "cards") return h(CardPicker, { ask, deck, answer });
  const look = ask.kind === "player" ? colouring(game) : (option) => `pick ${setColour(deck.sets, option)}`;
  return h(".picks", ask.options.map((each) => button(String(each), () => answer(String(each)), look(each))));
}

function Typed({ ask, answer }) {
  function onsubmit(event) {
    event.preventDefault();
    answer(event.target.querySelector("input").value);
  }
  const field = h("input", { "aria-label": ask.prompt, autocomplete: "off", maxlength: LONGEST_TEXT, "data-focus": true });
  return h("form.stack", { onsubmit }, field, h(".row", h("button.button.yes", msg_in("keypad", "Enter"))));
}

function summary({ kind, most, private: secret }, chosen) {
  const count = chosen.length;
  if (kind === "card") return count ? msg("Confirm {card}", { card: chosen[0] }) : msg("Pick a card");
  if (count > most) return plural("{count} too many", "{count} too many", count - most);
  return secret ? msg("Show {count} of {most}", { count, most }) : msg("Show {count}", { count });
}

/** A tap only picks. Nothing counts until the button below, which says what is picked, is pressed. */
function CardPicker({ ask, deck, answer }) {
  const [chosen, setChosen] = useState([]);
  const [typed, setTyped] = useState("");
  const done = useRef(null);
  const several = ask.kind === "cards";
  const marks = new Map(ask.marks);
  const ready = chosen.length > 0 && chosen.length <= ask.most;
  const cards = deck.cards
    .filter((card) => !ask.options.length || ask.options.includes(card.set))
    .filter((card) => !ask.among.length || ask.among.includes(card.name));
  const wanted = plain(typed);
  const found = new Set(cards.filter((card) => !wanted || [card.name, ...card.also].some((name) => plain(name).includes(wanted))));
  const toggle = (name) => setChosen(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name]);

  function pick(card) {
    const { name, set } = card;
    function choose({ detail }) {
      if (several) return toggle(name);
      setChosen([name]);
      if (detail === 0) done.current.focus(); // from a keyboard or a screen reader
    }
    const label = marks.has(name) ? [h("s", name), h("small", ` ${marks.get(name)}`)] : name;
    return button(label, choose, `pick ${setColour(deck.sets, set)}`, { "aria-pressed": chosen.includes(name), hidden: !found.has(card) });
  }

  function group(set) {
    const members = set === null ? cards : cards.filter((card) => card.set === set);
    const hidden = !members.some((card) => found.has(card));
    return members.length > 0 && h("section", { hidden }, set && h("h3", set), h(".picks", members.map(pick)));
  }

  /** A name that was typed has been checked already. */
  function takeTheOnlyOne(event) {
    if (event.key !== "Enter" || found.size !== 1) return;
    event.preventDefault();
    (several ? toggle : answer)([...found][0].name);
  }

  const search = h("input", {
    type: "search",
    placeholder: msg("Search"),
    "aria-label": msg("Search the cards"),
    autocomplete: "off",
    spellcheck: false,
    // On a touch screen, focus would bring up a keyboard over the list.
    "data-focus": matchMedia("(pointer: fine)").matches,
    oninput: ({ target }) => setTyped(target.value),
    onkeydown: takeTheOnlyOne,
  });
  const finish = () => ready && answer(several ? chosen : chosen[0]);
  return [
    ask.private && h("p.private", msg("Everyone else: look away! This goes to the referee alone.")),
    cards.length > WORTH_A_SEARCH && [search, h("p.dim", { role: "status" }, !found.size && msg("No card has that name."))],
    h(".groups", (several || ask.options.length > 0 ? deck.sets : [null]).map(group)),
    h(".row.sticky", button(summary(ask, chosen), finish, "", { ref: done, "aria-disabled": !ready })),
  ];
}
