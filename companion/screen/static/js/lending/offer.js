// The sheet on which this device is lent, and on which any loan can be stopped.

import { DEVICE_NAMES, levelMeter } from "../devices.js";
import { icon } from "../icons.js";
import { openSheet } from "../sheet.js";
import { table } from "../stream.js";
import { Fault, button, h, useStore } from "../ui.js";
import { msg } from "../words.js";
import { Aiming } from "./aiming.js";
import { givenName, lendings, news, rename, staysAwake, usualName } from "./lending.js";
import { isOurs, loanLine } from "./loans.js";
import { ASKING_TO_LEND, WarningAhead } from "./secure.js";

const LONGEST_NAME = 20;
const AIM = msg("Prop it up beside the cards, or lay it over them. A card is outlined when it is known.");

export const offerDevice = () => openSheet(msg("Use this device"), h(Offers));

export const offerButton = (look = "") => button(msg("Use this device"), offerDevice, look);

function Offers() {
  useStore(news);
  const others = useStore(table).loans.filter((loan) => !isOurs(loan));
  const { camera, microphone, speaker } = lendings;
  const offered = isSecureContext ? [camera, microphone, speaker] : [speaker];
  const onchange = ({ target }) => rename(target.value);
  const name = h("input", { defaultValue: givenName(), placeholder: usualName, maxlength: LONGEST_NAME, onchange });
  return [
    others.length > 0 && h(".stack.other-loans", h("h3", msg("Lent by other pages")), h("ul.stack", others.map(loanLine))),
    h(
      ".lending",
      isSecureContext ? h(Aiming, { lending: camera, advice: AIM }) : h(WarningAhead, { place: ASKING_TO_LEND }),
      h(
        ".stack",
        h(".offers", offered.map((lending) => row(lending, others))),
        levelMeter(microphone.live.level, !microphone.wanted),
        !staysAwake && h("p.private", msg("This browser will not keep the screen awake. Set it not to lock.")),
        h("label.field", msg("What the referee calls it"), name),
        h("p.dim", msg("It all goes to the referee alone, and nothing is recorded. You can close this, but keep the page open.")),
      ),
    ),
  ];
}

function row(lending, others) {
  const { sense, wanted, needsATap, fault } = lending;
  const other = !wanted && others.find((loan) => loan.sense === sense);
  const about = needsATap ? msg("Tap anywhere to start it") : other && msg("Takes over from {device}", { device: other.name });
  const box = h("input", { type: "checkbox", checked: wanted, onchange: () => (wanted ? lending.stop() : lending.start()) });
  return h("div", h("label.toggle", box, icon(sense), h("span", DEVICE_NAMES[sense], " ", h("small", about))), h(Fault, { text: fault }));
}
