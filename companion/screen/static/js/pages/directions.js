// A bought pack's categories: what is typed, and a switch for the way that each one wins.

import { send } from "../api.js";
import { h, region } from "../dom.js";

export function ownCategories(draft, changed) {
  const list = h("ul.directions", { "aria-label": "Which way each category wins" });
  const fault = h("p.fault");
  const draw = region(list, (categories) => categories.map(row));
  let guessed = new Map();

  function row({ label, wins }) {
    const key = `lowest ${label}`;
    const isLow = Object.hasOwn(draft.lowest, label) ? draft.lowest[label] : wins === "low";
    function choice(text, low) {
      function onchange() {
        draft.lowest = { ...draft.lowest, [label]: low };
        changed(false);
      }
      const radio = h("input", { type: "radio", name: key, checked: low === isLow, "aria-label": `${label}: ${text.toLowerCase()}`, "data-key": `${key} ${low}`, onchange });
      return h("label.tile", radio, h(".face", text));
    }
    return h("li", h("b", h("bdi", label)), h(".tiles.small", choice("Highest wins", false), choice("Lowest wins", true)));
  }

  async function read() {
    const headings = draft.categories;
    const { categories, trouble = "" } = await send("headings", { headings }).catch((error) => ({ trouble: error.message }));
    if (headings !== draft.categories) return;
    // Half of a word such as ":low" is no mistake yet.
    fault.textContent = field.contains(document.activeElement) ? "" : trouble;
    if (!categories) return;
    // A switch is forgotten with its category, and gives way to a direction that is typed afterwards.
    const stands = ({ label, wins }) => Object.hasOwn(draft.lowest, label) && (guessed.get(label) ?? wins) === wins;
    draft.lowest = Object.fromEntries(categories.filter(stands).map(({ label }) => [label, draft.lowest[label]]));
    guessed = new Map(categories.map(({ label, wins }) => [label, wins]));
    draw(categories, draft.lowest);
  }

  function oninput() {
    draft.categories = box.value;
    changed(false);
    read();
  }

  const box = h("textarea", { rows: 3, placeholder: "Speed, Weight, Price", "data-key": "categories", oninput, onchange: read });
  const field = h("label.field.wide", "What is on each card? Put commas between them", box);
  return {
    field,
    rows() {
      box.value = draft.categories;
      read();
      return [fault, list];
    },
  };
}
