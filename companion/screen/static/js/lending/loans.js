// Who is lending what, as the referee last said.

import { send } from "../api.js";
import { DEVICE_NAMES } from "../devices.js";
import { icon } from "../icons.js";
import { table } from "../stream.js";
import { toastError } from "../toast.js";
import { button, h, named, unseen, useStore } from "../ui.js";
import { msg } from "../words.js";
import { lendings, news } from "./lending.js";

const SENSES = { camera: msg("camera"), microphone: msg("microphone"), speaker: msg("speaker") };

export const isOurs = (loan) => lendings[loan.sense]?.id === loan.id;
const senseOf = (loan) => (loan.player ? "camera" : loan.sense);
const lender = (name, { state }) => (state === "away" ? msg("{device} (away)", { device: named(name) }) : named(name));

/** A line at the top of every page, while anything is lent. */
export function LoanStrip({ onclick }) {
  useStore(news);
  const state = useStore(table);
  const groups = new Map();
  for (const loan of state?.loans ?? []) {
    const name = loan.player ? msg("{player}’s cards", { player: loan.player }) : isOurs(loan) ? msg("this device") : loan.name;
    const key = `${loan.state === "away"} ${name}`;
    groups.set(key, { name, loan, senses: [...(groups.get(key)?.senses ?? []), senseOf(loan)].sort() });
  }
  const sign = (sense) => [icon(sense), unseen(`${SENSES[sense]} `)];
  const group = ({ name, loan, senses }) =>
    h("span.lender", { class: loan.state === "away" && "away" }, senses.map(sign), h("span", lender(name, loan)), " ");
  return h(
    "aside.loans",
    { id: "loans", "aria-label": msg("Lent devices") },
    Object.values(lendings).some(({ needsATap }) => needsATap)
      ? h("button.urgent", { type: "button" }, msg("Tap to turn the sound back on"))
      : groups.size > 0 && h("button", { type: "button", onclick }, [...groups.values()].map(group)),
  );
}

/** A loan of another page's, with the button that stops it. */
export function loanLine(loan) {
  const what = loan.player ? msg("{player}’s secret cards", { player: loan.player }) : DEVICE_NAMES[loan.sense];
  const stop = () => send("loans/stop", { id: loan.id }).catch(toastError);
  return h(
    "li",
    { key: loan.id },
    icon(senseOf(loan)),
    h("span", msg("{what}: {device}", { what, device: lender(loan.name, loan) })),
    button(msg("Stop"), stop, "no", { "aria-label": msg("Stop: {what}", { what }) }),
  );
}
