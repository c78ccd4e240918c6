// Cards or points, round by round.

import { sideColour } from "../colours.js";
import { h, named } from "../ui.js";
import { figure, msg, msg_in, side } from "../words.js";

const DASHES = ["", "14 9", "1 9", "18 8 1 8"]; // so that colour is not the only difference

export function chart({ steps, lines }, unit) {
  const top = roundedUp(Math.max(...lines.flatMap((line) => line.values)));
  const last = Math.max(1, steps.at(-1));
  const stroke = (index) => ({ class: sideColour(index), "stroke-dasharray": DASHES[index % DASHES.length] });
  const points = (values) => values.map((value, at) => `${(100 * steps[at]) / last},${100 - (100 * value) / top}`).join(" ");
  const course = ({ name, values }) => msg("{side} from {first} to {last}", { side: side(name), first: values[0], last: values.at(-1) });
  const courses = lines.map(course).join("; ");
  const label = unit === "card" ? msg("cards: {courses}", { courses }) : msg("points: {courses}", { courses });
  const plot = h(
    "svg.plot",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
    h("path.grid", { d: "M0 0h100M0 50h100M0 100h100" }),
    lines.map((line, index) => h("polyline", { ...stroke(index), points: points(line.values) })),
  );
  const sample = (index) =>
    h("svg", { viewBox: "0 0 44 8", "aria-hidden": "true" }, h("polyline", { ...stroke(index), points: "3,4 41,4" }));
  return h(
    "figure.chart",
    h(".scale", [top, top / 2, 0].map((value) => h("span", figure(value)))),
    plot,
    h(".axis", h("span", msg_in("chart", "Start")), h("span", msg_in("chart", "End"))),
    h("figcaption", lines.map((line, index) => h("span", sample(index), named(side(line.name))))),
  );
}

/** So that the top and the middle of the scale are round numbers. */
function roundedUp(most) {
  const step = most <= 20 ? 2 : 10 ** Math.floor(Math.log10(most));
  return Math.max(step, Math.ceil(most / step) * step);
}
