// Everything else that can be said, and what belongs to the screen itself.

import { transcript } from "../captions.js";
import { checkDevices } from "../devices.js";
import { Invitation } from "../joining.js";
import { offerButton } from "../lending/offer.js";
import { closeSheet, openSheet } from "../sheet.js";
import { leave } from "../starting.js";
import { table } from "../stream.js";
import { button, h } from "../ui.js";
import { msg, msg_in } from "../words.js";
import { isOffered, press } from "./presser.js";

const WHAT_CAN_I_SAY = "Query about=help";

const item = (label, action) => button(label, action, "plain");
const sheetItem = (title, content) => item(title, () => openSheet(title, content()));
const group = (title, items) => items.length > 0 && h("section", h("h3", title), h(".picks", items));
const groupOf = (id) => ["Query", "Commentary", "Volume"].find((kind) => id.startsWith(kind)) ?? "Play";

export function openMenu({ game, devices }) {
  const sayable = (wanted) =>
    game.buttons
      .filter((each) => each.place === "more" && groupOf(each.id) === wanted && isOffered(each))
      .filter(({ id }) => devices.microphone || id !== WHAT_CAN_I_SAY)
      .map(({ id, label, look }) => {
        const choose = () => {
          if (wanted !== "Volume") closeSheet(); // one step is seldom enough
          press(id);
        };
        return wanted === "Commentary" ? button(label, choose, look, { "aria-pressed": look === "yes" }) : item(label, choose);
      });
  const fullScreen = () => document.documentElement.requestFullscreen().finally(closeSheet);
  openSheet(msg("More"), [
    group(msg_in("heading over moves", "Play"), sayable("Play")),
    group(msg("Ask the referee"), sayable("Query")),
    group(msg("What the referee says"), sayable("Commentary")),
    group(msg("Volume"), devices.speaker ? sayable("Volume") : []),
    group(msg("This table"), [
      sheetItem(msg("What was said"), () => transcript(table.get().captions)),
      offerButton("plain"),
      item(msg("Camera and microphone"), () => checkDevices(devices)),
      sheetItem(msg("Add a phone"), () => h(Invitation, {})),
      document.fullscreenEnabled && !document.fullscreenElement && item(msg("Full screen"), fullScreen),
      h("a.button.plain", { href: "#history" }, msg("Past games")),
      item(msg("Save and leave"), () => leave(game.id)),
    ]),
  ]);
}
