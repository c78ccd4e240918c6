// A line at the top of every page, while anything is lent. A tap opens the sheet.

import { h, named, region, unseen } from "../dom.js";
import { icon } from "../icons.js";
import { lendings, news } from "./lending.js";
import { isOurs, loans } from "./loans.js";
import { offerDevice } from "./offer.js";

const element = document.getElementById("loans");

const draw = region(element, (groups, needsATap) => {
  const group = ([name, away, senses]) =>
    h("span.lender", { class: away ? "away" : "" }, senses.map((sense) => [icon(sense), unseen(`${sense} `)]), h("span", named(name), away && " (away)"), " ");
  if (needsATap) return h("button.urgent", { type: "button" }, "Tap to turn the sound back on");
  return groups.length > 0 && h("button", { type: "button", onclick: offerDevice, "data-key": "loans" }, groups.map(group));
});

function update() {
  const groups = new Map();
  for (const loan of loans) {
    const name = loan.player ? `${loan.player}’s cards` : isOurs(loan) ? "this device" : loan.name;
    const [away, key] = [loan.state === "away", `${loan.state === "away"} ${name}`];
    groups.set(key, [name, away, [...(groups.get(key)?.[2] ?? []), loan.player ? "camera" : loan.sense].sort()]);
  }
  draw([...groups.values()], Object.values(lendings).some(({ needsATap }) => needsATap));
}

export function keepLoansShown() {
  news.addEventListener("change", update);
  for (const lending of Object.values(lendings)) lending.carryOn();
}
