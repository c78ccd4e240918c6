// Grouping the cards into sets: choose a set, then tap its cards.

import { button, h, named, useLayoutEffect } from "../../ui.js";
import { cardCount, msg } from "../../words.js";
import { whole } from "./crops.js";
import { known, update } from "./state.js";
import { correct, labelled, sendTyped } from "./fields.js";

export function Sets({ lesson: { cards, sets, pictures } }) {
  const called = (name) => sets.find((set) => set.name === name);
  const unused = () => cards.map((_, at) => msg("Set {number}", { number: at + 1 })).find((name) => !called(name)) ?? msg("Another set");
  // A set exists only once it has a card, so until then its name is kept here. `was` holds it until the referee has renamed it.
  const { name, was } = known.get().chosenSet ?? { name: sets[0]?.name ?? unused() };
  const [chosen, choose] = [called(name) ?? called(was), (chosenSet) => update({ chosenSet })];
  useLayoutEffect(() => choose({ name, was }), []);

  async function rename(form) {
    const namesake = sets.find((set) => set !== chosen && set.name.toLowerCase() === form.name.toLowerCase());
    choose({ name: namesake?.name ?? (form.name || name), was: chosen?.name });
    if (chosen && (await correct(form))) choose({ name, was });
  }

  function chip(set) {
    const size = cardCount(cards.filter((card) => card.set === set.name).length);
    const pressed = set === chosen || set.name === name;
    const onclick = () => pressed || choose({ name: set.name });
    return button([named(set.name), h("small", " ", size)], onclick, pressed ? "" : "plain", { "aria-pressed": pressed });
  }

  function tile({ key, name: title, set }) {
    const within = set === (chosen?.name ?? name);
    function onclick() {
      sendTyped(); // the set's name may be changing
      correct({ do: "put_in_set", card: key, set: within ? "" : known.get().chosenSet.name });
    }
    const face = [whole(pictures[key]), h("b", title), h("small", " ", set ?? msg("No set"))];
    return h("li", { key }, h("button.cell", { type: "button", onclick, "aria-pressed": within }, face));
  }

  const toName = (text) => ({ do: "change_set", set: name, name: text.trim() });
  const toPoints = (text) => ({ do: "change_set", set: name, points: Math.round(Number(text)) });
  const numeric = { type: "number", min: 1, inputmode: "numeric", disabled: !chosen };
  return h(
    ".stack",
    h("p.dim", msg("Only games with sets need this. Choose a set, then tap its cards.")),
    h(".row", (chosen ? sets : [...sets, { name }]).map(chip), chosen && button(msg("New set"), () => choose({ name: unused() }), "plain")),
    h(
      ".row",
      labelled({ label: msg("Name of the set"), value: name, change: toName, send: rename }, "grows"),
      labelled({ label: msg("Points"), value: chosen?.points ?? "", change: toPoints, ...numeric }),
    ),
    h("ul.cells.faces", cards.map(tile)),
  );
}
