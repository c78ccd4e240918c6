// The sheet on which this device is lent, and on which any loan can be stopped.

import { button, h, region } from "../dom.js";
import { icon } from "../icons.js";
import { openSheet } from "../sheet.js";
import { aimingView, levelView, say, showIf } from "./aiming.js";
import { lendings, news, staysAwake } from "./lending.js";
import { givenName, rename, usualName } from "./memory.js";
import { othersLoans, stopButton, whose } from "./loans.js";
import { ASKING_TO_LEND, warningAhead } from "./secure.js";

const NAMES = { camera: "Camera", microphone: "Microphone", speaker: "Speaker" };
const LONGEST_NAME = 20;
const AIM = "Prop it up beside the cards, or lay it over them. A card is outlined when it is known.";

export const useThisDevice = (look = "") => button("Use this device", offerDevice, look);

/** Keeps these views up to date until the sheet closes. */
export function openLendingSheet(title, content, views, onClose) {
  const update = () => views.forEach((view) => view.update());
  openSheet(title, content, () => {
    for (const kind of ["change", "show"]) news.removeEventListener(kind, update);
    onClose?.();
  });
  for (const kind of ["change", "show"]) news.addEventListener(kind, update);
  update();
}

export function offerDevice() {
  const offered = isSecureContext ? Object.values(lendings) : [lendings.speaker];
  const rows = offered.map(row);
  const [aim, level, others, awake] = [aimingView(lendings.camera, AIM), levelView(lendings.microphone), otherLoans(), awakeNote()];
  const content = h(
    ".lending",
    isSecureContext ? aim.element : warningAhead(ASKING_TO_LEND),
    h(
      ".stack",
      h(".offers", rows.map(({ element }) => element)),
      level.element,
      awake.element,
      nameField(),
      h("p.dim", "It all goes to the referee alone, and nothing is recorded. You can close this, but keep the page open."),
    ),
  );
  openLendingSheet("Use this device", [others.element, content], [...rows, aim, level, others, awake]);
}

function row(lending) {
  const onchange = () => (box.checked ? lending.start() : lending.stop());
  const box = h("input", { type: "checkbox", onchange });
  const [about, fault] = [h("small"), h("p.fault", { role: "alert" })];
  const element = h("div", h("label.toggle", box, icon(lending.sense), h("span", NAMES[lending.sense], " ", about)), fault);
  function update() {
    const other = othersLoans().find(({ sense }) => sense === lending.sense);
    box.checked = lending.wanted;
    say(about, lending.needsATap ? "Tap anywhere to start it" : other && !lending.wanted ? `Takes over from ${other.name}` : "");
    say(fault, lending.fault);
  }
  return { element, update };
}

function nameField() {
  function onchange({ target }) {
    rename(target.value);
    for (const each of Object.values(lendings)) each.renew();
  }
  return h("label.field", "What the referee calls it", h("input", { value: givenName(), placeholder: usualName, maxlength: LONGEST_NAME, onchange }));
}

function awakeNote() {
  const element = h("p.private", "This browser will not keep the screen awake. Set it not to lock.");
  return { element, update: () => showIf(element, !staysAwake) };
}

function otherLoans() {
  const element = h(".stack.other-loans");
  const line = (loan) => h("li", icon(loan.player ? "camera" : loan.sense), h("span", whose(loan)), stopButton(loan));
  const draw = region(element, (loans) => loans.length > 0 && [h("h3", "Lent by other pages"), h("ul.stack", loans.map(line))]);
  return { element, update: () => draw(othersLoans()) };
}
