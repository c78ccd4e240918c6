// Everything that the referee says, and what it last heard.

import { icon } from "./icons.js";
import { h, unseen, useMemo, useRef } from "./ui.js";
import { msg } from "./words.js";

const isSpoken = (line) => !["heard", "unsure"].includes(line.kind);
const identity = (line) => `${line.number} ${line.text}`;

function heard({ kind, text }) {
  // Translators: what a player was heard to say. The second is for when the referee is not sure.
  const quoted = kind === "heard" ? msg("“{text}”", { text }) : msg("“{text}”?", { text });
  return [icon("microphone"), unseen([msg("Heard:"), " "]), quoted];
}

/** Lines that came together are shown together, or the first would never be seen. */
function toShow(spoken, before) {
  const last = spoken.at(-1);
  if (!last || last.resolved) return { last, lines: [] };
  const known = before.last ? spoken.map(identity).indexOf(identity(before.last)) : -1;
  const fresh = known < 0 ? [last] : spoken.slice(known + 1).slice(-3);
  return { last, lines: fresh.length ? fresh.filter((line) => line.kind !== "refused" || line === last) : before.lines };
}

export function Captions({ lines }) {
  const shown = useRef({ lines: [] });
  shown.current = useMemo(() => toShow(lines.filter(isSpoken), shown.current), [lines]);
  const said = shown.current.lines.map((line) => h("p", { key: identity(line), class: line.kind }, line.text));
  const lastHeard = lines.slice(-3).findLast((line) => !isSpoken(line));
  return h(
    "footer.captions",
    { id: "captions", hidden: !lines.length },
    icon("speaker"),
    h(".speech.scrolls", { role: "log", "aria-label": msg("The referee says"), tabindex: 0 }, said),
    h("p.heard", lastHeard && heard(lastHeard)),
  );
}

export function transcript(lines) {
  const item = (line) => (isSpoken(line) ? h("li", icon("speaker"), line.text) : h("li.dim", heard(line)));
  return h("ol.transcript", { tabindex: 0, "aria-label": msg("Newest first") }, lines.map(item).reverse());
}
