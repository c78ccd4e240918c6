// Grouping the cards into sets: choose a set, then tap its cards.

import { button, h, named } from "../../dom.js";
import { counted } from "../../words.js";
import { whole } from "./crops.js";
import { labelled, typed } from "./fields.js";

export function setsStep(desk) {
  const { cards, sets, pictures } = desk.lesson;
  const unused = () => cards.map((_, at) => `Set ${at + 1}`).find((name) => !sets.some((set) => set.name === name)) ?? "Another set";
  desk.chosenSet ??= sets[0]?.name ?? unused();
  const chosen = sets.find(({ name }) => name === desk.chosenSet);

  function choose(name) {
    desk.chosenSet = name;
    desk.redraw();
  }
  const chip = ({ name }) => {
    const size = counted(cards.filter((card) => card.set === name).length, "card");
    return button([named(name), h("small", ` ${size}`)], () => choose(name), name === desk.chosenSet ? "" : "plain", { "aria-pressed": String(name === desk.chosenSet), "data-key": `set ${name}` });
  };

  // A set exists only once it has a card, so until then its name is kept here.
  const name = h("input", { value: desk.chosenSet, maxlength: 80, "data-key": "name", onchange: rename });
  async function rename() {
    const [before, wanted] = [desk.chosenSet, name.value.trim()];
    desk.chosenSet = sets.find((set) => set !== chosen && set.name.toLowerCase() === wanted.toLowerCase())?.name ?? (wanted || before);
    if (chosen && (await desk.correctQuietly({ do: "change_set", set: before, name: wanted }))) desk.chosenSet = before;
  }
  const points = typed(desk, "Points", chosen?.points ?? "", (text) => ({ do: "change_set", set: desk.chosenSet, points: Math.round(Number(text)) }), {
    type: "number", min: 1, inputmode: "numeric", disabled: !chosen,
  });

  function tile({ key, name: title, set }) {
    const within = set === desk.chosenSet;
    const onclick = () => desk.correct({ do: "put_in_set", card: key, set: within ? "" : desk.chosenSet });
    return h("li", h("button.cell", { type: "button", onclick, "aria-pressed": String(within), "data-key": key }, whole(pictures[key]), h("b", title), h("small", ` ${set ?? "No set"}`)));
  }

  const element = h(
    ".stack",
    h("p.dim", "Only games with sets need this. Choose a set, then tap its cards."),
    h(".row", [...sets, ...(chosen ? [] : [{ name: desk.chosenSet }])].map(chip), chosen && button("New set", () => choose(unused()), "plain", { "data-key": "new set" })),
    h(".row", labelled("Name of the set", name, "grows"), labelled("Points", points)),
    h("ul.cells.faces", cards.map(tile)),
  );
  return { element };
}
