// The one dialog, which slides over the page to ask something.

import { icon } from "./icons.js";
import { settle, settling } from "./taps.js";
import { BusyButton, Fault, button, h, render, store, useStore } from "./ui.js";
import { msg } from "./words.js";

export const dialog = document.querySelector("dialog");
const fault = store("");
let whenClosed;

function Sheet({ title, children = undefined }) {
  return [
    h(
      ".sheet-head",
      h("h2", { id: "sheet-title", tabindex: -1 }, title),
      button(icon("close"), closeSheet, "plain round", { "aria-label": msg("Close") }),
    ),
    h(Fault, { text: useStore(fault) }),
    h(".sheet-body", children),
  ];
}

function emptied() {
  const notify = whenClosed;
  whenClosed = undefined;
  render(null, dialog); // what was picked may be a secret
  notify?.();
}

/** The element with `data-focus` takes the keyboard. What must stay up to date is a component in `content`. */
export function openSheet(title, content, onClose = undefined) {
  emptied();
  whenClosed = onClose;
  sheetFault("");
  render(h(Sheet, { title }, content), dialog);
  if (!dialog.open) dialog.showModal();
  /** @type {HTMLElement} */ (dialog.querySelector("[data-focus=true]") ?? dialog.querySelector("h2")).focus();
  settle();
}

export function closeSheet() {
  if (!dialog.open) return;
  dialog.close();
  emptied();
  settle();
}

export const sheetIsOpen = () => dialog.open;

export const sheetFault = fault.set;

export const sheetError = (error) => sheetFault(error.message);

export const confirmation = (label, onConfirm, refusal = msg("Cancel")) =>
  h(".row", button(refusal, closeSheet, "plain"), h(BusyButton, { action: async () => onConfirm(), "data-focus": true }, label));

// A refusal goes as soon as its answer is being changed.
const dropFault = ({ target }) => target.closest(".sheet-body :is(button, input)") && sheetFault("");
for (const change of ["input", "click"]) dialog.addEventListener(change, dropFault, true);
dialog.addEventListener("close", () => dialog.open || emptied());
dialog.addEventListener("click", (event) => event.target === dialog && !settling() && closeSheet());
