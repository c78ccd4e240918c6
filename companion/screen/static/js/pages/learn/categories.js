// What is on every card, checked once.

import { button, h } from "../../dom.js";
import { icon } from "../../icons.js";
import { crop } from "./crops.js";
import { typed } from "./fields.js";

export function categoriesStep(desk) {
  const { categories, removedCategories, cards, pictures } = desk.lesson;

  function row({ key, label, unit, wins, why, doubtful }, at) {
    const change = (field) => (value) => ({ do: "set_category", category: key, [field]: value });
    const shown = cards.find((card) => card.figures[key].state === "sure" && card.figures[key].rowBox);
    const turn = () => desk.correct(change("wins")(wins === "high" ? "low" : "high"));
    const way = wins === "high" ? "Highest wins" : "Lowest wins";
    return h(
      "li.panel",
      { class: doubtful && "doubtful" },
      typed(desk, `Label of category ${at + 1}`, label, change("label"), { class: "label", maxlength: 80 }),
      typed(desk, `Unit of ${label}`, unit, change("unit"), { placeholder: "Unit", autocapitalize: "off", maxlength: 80 }),
      button(icon("close"), () => desk.correct({ do: "remove", key }), "plain round", { "aria-label": `Leave out ${label}`, "data-key": key }),
      h(".sample", shown && crop(pictures[shown.key], shown.figures[key].rowBox), doubtful && h("small", "Its label could not be read.")),
      button([icon("up"), way], turn, `plain way ${wins}`, { title: `Because ${why}`, "aria-label": `${label}: ${way}`, "data-key": `way ${key}` }),
    );
  }

  const putBack = ({ key, label }) => button(`Put back ${label}`, () => desk.correct({ do: "restore", key }), "plain", { "data-key": key });
  return { element: h(".stack", h("p.dim", "Tap whatever is wrong."), h("ul.categories", categories.map(row)), h(".row", removedCategories.map(putBack))), toBeSeen: true };
}
