// After a game: the cards that everyone saw or heard named, each with its picture and facts.

import { get } from "../api.js";
import { button, fill, h } from "../dom.js";
import { cardFace } from "../table/cards.js";
import { toastError } from "../toast.js";

const AT_A_TIME = 12;

const pair = ([label, text]) => h("div", h("dt", label), h("dd", text));

function card(face, deck) {
  const details = face.details.filter(([, text]) => ![face.look.subtitle, face.look.warning].includes(text));
  const words = [face.facts.map((fact) => h("p.fact", fact)), details.length > 0 && h("dl.details", details.map(pair))];
  return h("li", cardFace(face, deck, words));
}

export function cardsMet(id) {
  const section = h("section.panel.met", { hidden: true });
  function show({ cards, sets }) {
    const list = h("ul");
    const more = button("More cards", add, "plain");
    function add() {
      const at = list.children.length;
      list.append(...cards.slice(at, at + AT_A_TIME).map((each) => card(each, { cards, sets })));
      more.hidden = list.children.length >= cards.length;
    }
    add();
    fill(section, h("h2", "Cards you met"), list, more).hidden = cards.length === 0;
  }
  get(`games/${id}/cards`).then(show, toastError);
  return section;
}
