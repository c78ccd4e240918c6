// Everything that the referee says, and what it last heard.

import { fill, h, unseen } from "./dom.js";
import { icon } from "./icons.js";

const bar = document.getElementById("captions");
const said = h(".speech.scrolls", { role: "log", "aria-label": "The referee says", tabindex: 0 });
const heard = h("p.heard");
let latest = [];
let shown = "";

fill(bar, icon("speaker"), said, heard);

const isSpoken = (line) => !["heard", "unsure"].includes(line.kind);
const quoted = (line) => `“${line.text}”${line.kind === "unsure" ? "?" : ""}`;

export function showCaptions(lines) {
  latest = lines;
  const spoken = lines.filter(isSpoken);
  const identity = (line) => `${line.number} ${line.text}`;
  const known = spoken.findIndex((line) => identity(line) === shown);
  const stands = (line) => line.kind !== "refused" || line === spoken.at(-1);
  // Lines that came together are shown together, or the first would never be seen.
  const fresh = known < 0 ? spoken.slice(-1) : spoken.slice(known + 1).slice(-3);
  if (spoken.at(-1)?.resolved ?? !spoken.length) fill(said);
  else if (fresh.length) fill(said, fresh.filter(stands).map((l) => h("p", { class: l.kind }, l.text)));
  shown = spoken.length ? identity(spoken.at(-1)) : "";
  const last = lines.slice(-3).findLast((line) => !isSpoken(line));
  fill(heard, last && [icon("microphone"), unseen("Heard: "), quoted(last)]);
  bar.hidden = !lines.length;
}

export const transcript = () =>
  h(
    "ol.transcript",
    { tabindex: 0, "aria-label": "Newest first" },
    [...latest].reverse().map((line) =>
      isSpoken(line)
        ? h("li", icon("speaker"), line.text)
        : h("li.dim", icon("microphone"), unseen("Heard: "), quoted(line)),
    ),
  );
