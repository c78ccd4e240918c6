// A bought pack's categories: what is typed, and a switch for the way that each one wins.

import { send } from "../api.js";
import { h, named, useLatest, useLayoutEffect, useRef, useState } from "../ui.js";
import { msg } from "../words.js";

/** `children` stand beside the field. */
export function OwnCategories({ draft, change, children = undefined }) {
  const [categories, setCategories] = useState([]);
  const [fault, setFault] = useState("");
  const [field, latest] = [useRef(null), useLatest({ draft, change, categories })];

  async function read() {
    const headings = draft.categories;
    const { categories: found, trouble = "" } = await send("headings", { headings }).catch((error) => ({ trouble: error.message }));
    const now = latest.current;
    if (headings !== now.draft.categories) return;
    setFault(field.current === document.activeElement ? "" : trouble); // half of a word such as ":low" is no mistake yet
    if (!found) return;
    // A switch is forgotten with its category, and gives way to a direction that is typed afterwards.
    const unturned = found.filter(({ label, wins }) => !now.categories.some((was) => was.label === label && was.wins !== wins));
    const kept = Object.entries(now.draft.lowest).filter(([label]) => unturned.some((each) => each.label === label));
    if (kept.length < Object.keys(now.draft.lowest).length) now.change({ lowest: Object.fromEntries(kept) });
    setCategories(found);
  }
  useLayoutEffect(() => void read(), [draft.categories]);

  function row({ label, wins }) {
    const isLow = Object.hasOwn(draft.lowest, label) ? draft.lowest[label] : wins === "low";
    function choice(low, text, about) {
      const onchange = () => change({ lowest: { ...draft.lowest, [label]: low } });
      const radio = h("input", { type: "radio", name: `lowest ${label}`, checked: low === isLow, "aria-label": about, onchange });
      return h("label.tile", radio, h(".face", text));
    }
    const high = choice(false, msg("Highest wins"), msg("{category}: highest wins", { category: label }));
    const low = choice(true, msg("Lowest wins"), msg("{category}: lowest wins", { category: label }));
    return h("li", { key: label }, h("b", named(label)), h(".tiles.small", high, low));
  }

  const oninput = ({ target }) => change({ categories: target.value });
  const placeholder = msg("Speed, Weight, Price");
  const box = h("textarea", { ref: field, rows: 3, placeholder, value: draft.categories, oninput, onchange: read });
  return [
    h(".row", h("label.field.wide", msg("What is on each card? Put commas between them"), box), children),
    h("p.fault", fault),
    h("ul.directions", { "aria-label": msg("Which way each category wins") }, categories.map(row)),
  ];
}
