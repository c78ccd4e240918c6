// What is on every card, checked once.

import { icon } from "../../icons.js";
import { closeSheet, openSheet } from "../../sheet.js";
import { button, h, useLayoutEffect, useRef, useState } from "../../ui.js";
import { msg } from "../../words.js";
import { crop } from "./crops.js";
import { Typed, correct } from "./fields.js";
import { drop, outbox } from "./outbox.js";

export function Categories({ lesson: { categories, removedCategories, cards, pictures } }) {
  // The keyboard goes with a category that is left out or put back.
  const [moved, setMoved] = useState(undefined);
  const undo = useRef(null);
  useLayoutEffect(() => void (document.activeElement === document.body && undo.current?.focus()), [categories.length]);

  function mover(label, what, key, look, more = {}) {
    function onclick() {
      setMoved(key);
      correct({ do: what, key });
    }
    return button(label, onclick, look, { key, ref: key === moved ? undo : undefined, ...more });
  }

  function row({ key, label: category, unit, wins, because, doubtful }, at) {
    const change = (field) => (value) => ({ do: "set_category", category: key, [field]: value });
    const field = (name, value, label, more) => h(Typed, { label, value, change: change(name), ...more });
    const shown = cards.find((card) => card.figures[key].state !== "doubtful" && card.figures[key].rowBox);
    const sample = shown && crop(pictures[shown.key], shown.figures[key].rowBox);
    const turn = () => correct(change("wins")(wins === "high" ? "low" : "high"));
    const way = wins === "high" ? msg("Highest wins") : msg("Lowest wins");
    return h(
      "li.panel",
      { key, class: doubtful && "doubtful" },
      field("label", category, msg("Label of category {number}", { number: at + 1 }), { class: "label" }),
      field("unit", unit, msg("Unit of {category}", { category }), { placeholder: msg("Unit"), autocapitalize: "off" }),
      mover(icon("close"), "remove", key, "plain round", { "aria-label": msg("Leave out {category}", { category }) }),
      h(".sample", sample, doubtful && h("small", msg("Its label could not be read."))),
      button([icon("up"), way], turn, `plain way ${wins}`, { title: because, "aria-label": `${category}: ${way}` }),
    );
  }

  const putBack = ({ key, label }) => mover(msg("Put back {name}", { name: label }), "restore", key, "plain");
  const hint = h("p.dim", msg("Tap whatever is wrong."));
  return h(".stack", hint, h("ul.categories", categories.map(row)), h(".row", addCategory(), removedCategories.map(putBack)));
}

export const addCategory = () => button(msg("Add a category"), () => openSheet(msg("Add a category"), h(NewCategory)), "plain");

function NewCategory() {
  const [label, setLabel] = useState("");
  const [looking, setLooking] = useState(false);
  async function onsubmit(event) {
    event.preventDefault();
    if (looking || !label.trim()) return;
    setLooking(true);
    const form = event.target;
    const refusal = await correct({ do: "add_category", label });
    setLooking(false);
    if (refusal) outbox().filter((each) => each.refusal && each.form.do === "add_category").forEach(drop); // it is still in the field
    else if (form.isConnected) closeSheet();
  }
  const note = looking ? msg("Looking for it on the cards…") : msg("Figures that cannot be read are asked for in play.");
  const field = { value: label, oninput: ({ target }) => setLabel(target.value), maxlength: 80, autocomplete: "off", "data-focus": true };
  return h(
    "form.stack",
    { onsubmit },
    h("label.field", msg("Its label, as it is printed on the cards"), h("input", field)),
    h("p.dim", { role: "status" }, note),
    h("button.button", { disabled: looking || !label.trim() }, msg("Add")),
  );
}
