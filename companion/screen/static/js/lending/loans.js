// Who is lending what, as the referee last said.

import { send } from "../api.js";
import { button, named } from "../dom.js";
import { toastError } from "../toast.js";
import { lendings, news } from "./lending.js";

export let loans = [];

export function noteLoans(latest) {
  if (JSON.stringify(latest) === JSON.stringify(loans)) return;
  loans = latest;
  news.dispatchEvent(new Event("change"));
}

export const isOurs = (loan) => lendings[loan.sense]?.id === loan.id;

export const othersLoans = () => loans.filter((loan) => !isOurs(loan));

const what = ({ sense, player }) => (player ? `${player}’s secret cards` : sense[0].toUpperCase() + sense.slice(1));

export const whose = (loan) => [what(loan), ": ", named(loan.name), loan.state === "away" && " (away)"];

export const stopButton = (loan) =>
  button("Stop", () => send("loans/stop", { id: loan.id }).catch(toastError), "no", { "aria-label": `Stop: ${what(loan)}`, "data-key": loan.id });
