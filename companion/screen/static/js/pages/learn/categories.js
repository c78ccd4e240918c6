// What is on every card, checked once.

import { icon } from "../../icons.js";
import { button, h } from "../../ui.js";
import { msg } from "../../words.js";
import { crop } from "./crops.js";
import { Typed } from "./fields.js";

export function Categories({ desk, lesson: { categories, removedCategories, cards, pictures } }) {
  const act = (what, key) => () => desk.correct({ do: what, key });

  function row({ key, label: category, unit, wins, because, doubtful }, at) {
    const change = (field) => (value) => ({ do: "set_category", category: key, [field]: value });
    const field = (name, value, label, more) => h(Typed, { desk, label, value, change: change(name), ...more });
    const shown = cards.find((card) => card.figures[key].state === "sure" && card.figures[key].rowBox);
    const sample = shown && crop(pictures[shown.key], shown.figures[key].rowBox);
    const turn = () => desk.correct(change("wins")(wins === "high" ? "low" : "high"));
    const way = wins === "high" ? msg("Highest wins") : msg("Lowest wins");
    return h(
      "li.panel",
      { key, class: doubtful && "doubtful" },
      field("label", category, msg("Label of category {number}", { number: at + 1 }), { class: "label" }),
      field("unit", unit, msg("Unit of {category}", { category }), { placeholder: msg("Unit"), autocapitalize: "off" }),
      button(icon("close"), act("remove", key), "plain round", { "aria-label": msg("Leave out {category}", { category }) }),
      h(".sample", sample, doubtful && h("small", msg("Its label could not be read."))),
      button([icon("up"), way], turn, `plain way ${wins}`, { title: because, "aria-label": `${category}: ${way}` }),
    );
  }

  const putBack = ({ key, label }) => button(msg("Put back {name}", { name: label }), act("restore", key), "plain", { key });
  const hint = h("p.dim", msg("Tap whatever is wrong."));
  return h(".stack", hint, h("ul.categories", categories.map(row)), h(".row", removedCategories.map(putBack)));
}
