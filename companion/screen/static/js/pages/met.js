// After a game: the cards that everyone saw or heard named, each with its picture and facts.

import { get, query } from "../api.js";
import { setColour } from "../colours.js";
import { button, fill, h } from "../dom.js";
import { toastError } from "../toast.js";

const AT_A_TIME = 12;

const pair = ([label, text]) => h("div", h("dt", label), h("dd", text));

function card({ name, set, picture, details, facts, rows, notes }, sets) {
  const bare = details.length + facts.length === 0; // then its figures are all that there is to tell
  const pairs = bare ? rows.map(({ label, value }) => [label, value]) : details;
  return h(
    "li.card",
    { class: setColour(sets, set) },
    h(".band", h("b", name), set && h("small", set)),
    picture && h("img", { src: `api/picture${query(picture)}`, alt: "", loading: "lazy", onerror: ({ target }) => target.remove() }),
    pairs.length > 0 && h("dl", pairs.map(pair)),
    facts.map((fact) => h("p", fact)),
    bare && notes && h("small.notes", notes),
  );
}

export function cardsMet(id) {
  const section = h("section.panel.met", { hidden: true });
  function show({ cards, sets }) {
    const list = h("ul");
    const more = button("More cards", add, "plain");
    function add() {
      const at = list.children.length;
      list.append(...cards.slice(at, at + AT_A_TIME).map((each) => card(each, sets)));
      more.hidden = list.children.length >= cards.length;
    }
    add();
    fill(section, h("h2", "Cards you met"), list, more).hidden = cards.length === 0;
  }
  get(`games/${id}/cards`).then(show, toastError);
  return section;
}
