// The one dialog, which slides over the page to ask something.

import { button, fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { settle, settling } from "./taps.js";

const dialog = document.getElementById("sheet");
const fault = h("p.fault", { role: "alert" });
let whenClosed;

function emptied() {
  const notify = whenClosed;
  whenClosed = undefined;
  fill(dialog); // what was picked may be a secret
  notify?.();
}

export function openSheet(title, content, onClose) {
  emptied();
  whenClosed = onClose;
  fault.textContent = "";
  const heading = h("h2", { id: "sheet-title", tabindex: -1 }, title);
  const close = button(icon("close"), closeSheet, "plain round", { "aria-label": "Close" });
  fill(dialog, h(".sheet-head", heading, close), fault, h(".sheet-body", content));
  if (!dialog.open) dialog.showModal();
  (dialog.querySelector("[data-focus]") ?? heading).focus();
  settle();
}

export function closeSheet() {
  if (!dialog.open) return;
  dialog.close();
  emptied();
  settle();
}

export const sheetIsOpen = () => dialog.open;

export function sheetFault(text) {
  fault.textContent = text;
}

export const confirmation = (label, onConfirm, refusal = "Cancel") =>
  h(".row", button(refusal, closeSheet, "plain"), button(label, onConfirm, "", { "data-focus": true }));

// A refusal goes as soon as its answer is being changed.
for (const change of ["input", "click"]) {
  dialog.addEventListener(change, ({ target }) => target.closest(".sheet-body :is(button, input)") && sheetFault(""), true);
}
dialog.addEventListener("close", () => dialog.open || emptied());
dialog.addEventListener("click", (event) => event.target === dialog && !settling() && closeSheet());
