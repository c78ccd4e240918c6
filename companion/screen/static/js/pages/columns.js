// The rows in which a sheet's columns are corrected.

import { h } from "../ui.js";
import { msg } from "../words.js";

const USES = [
  ["high", msg("Highest wins")], ["low", msg("Lowest wins")], ["clue", msg("A clue")], ["name", msg("Card names")],
  ["set", msg("Sets")], ["unused", msg("Leave out")],
];

/** `report` may be older than `choices`, and never undoes them. */
export function Columns({ report: { columns, asked }, choices, onTyping, onTyped, onChoice }) {
  const headings = columns.map(({ heading }, at) => choices.headings?.[at] ?? heading);

  function use(at, wanted) {
    const single = ["name", "set"].includes(wanted);
    const kept = (each = "") => (single && each === wanted ? "" : each);
    onChoice({ uses: columns.map((_, index) => (index === at ? wanted : kept(choices.uses[index]))) });
  }

  function row({ examples, use: found, why }, at) {
    const [heading, number] = [headings[at], at + 1];
    const current = (choices.uses !== asked.uses && choices.uses[at]) || (found ?? choices.uses[at] ?? "");
    const options = USES.some(([each]) => each === current) ? USES : [[current, found ? msg("Card details") : msg("Work it out")], ...USES];
    const oninput = ({ target }) => onTyping({ headings: headings.map((each, index) => (index === at ? target.value : each)) });
    const onchange = ({ target }) => use(at, target.value);
    const [placeholder, ofHeading] = [msg("Column {number}", { number }), msg("Heading of column {number}", { number })];
    const ofUse = heading ? msg("Use of {heading}", { heading }) : msg("Use of column {number}", { number });
    return h(
      "li",
      h("input", { value: heading, placeholder, "aria-label": ofHeading, oninput, onchange: onTyped }),
      h("select", { value: current, "aria-label": ofUse, onchange }, options.map(([value, text]) => h("option", { value }, text))),
      h("div", h("span.examples", examples.join(" · ")), why && h("small", ` ${why}`)),
    );
  }

  return h("ul.column-list", columns.map(row));
}
