// The rows in which a sheet's columns are corrected. They are updated in place, so a reply never undoes typing.

import { fill, h } from "../dom.js";

const USES = [
  ["high", "Highest wins"], ["low", "Lowest wins"], ["clue", "A clue"], ["name", "Card names"],
  ["set", "Sets"], ["unused", "Leave out"],
];

export function columnList({ onTyping, onTyped, onUse }) {
  const element = h("ul.column-list");
  let rows = [];

  function row(at) {
    const input = h("input", { placeholder: `Column ${at + 1}`, "aria-label": `Heading of column ${at + 1}`, onchange: onTyped });
    input.addEventListener("input", () => onTyping(rows.map((each) => each.input.value)));
    const uses = h("select", { onchange: () => onUse(at, uses.value) });
    const about = h("div");
    return { input, uses, about, item: h("li", input, uses, about) };
  }

  function show(columns, choices) {
    if (rows.length !== columns.length) fill(element, (rows = columns.map((_, at) => row(at))).map(({ item }) => item));
    columns.forEach(({ heading, examples, use: found, why }, at) => {
      const { input, uses, about } = rows[at];
      const title = choices.headings?.[at] ?? heading;
      const current = found ?? choices.uses[at] ?? "";
      const options = USES.some(([each]) => each === current) ? USES : [[current, found ? "Card details" : "Work it out"], ...USES];
      if (input.value !== title) input.value = title;
      if (uses.options[0]?.text !== options[0][1]) fill(uses, options.map(([value, text]) => h("option", { value }, text)));
      uses.value = current;
      uses.setAttribute("aria-label", `Use of ${title || `column ${at + 1}`}`);
      fill(about, h("span.examples", examples.join(" · ")), why && h("small", ` ${why}`));
    });
  }

  return { element, show, count: () => rows.length };
}
