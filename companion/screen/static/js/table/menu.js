// Everything else that can be said, and what belongs to the screen itself.

import { transcript } from "../captions.js";
import { checkDevices } from "../devices.js";
import { button, h } from "../dom.js";
import { invitation } from "../joining.js";
import { closeSheet, openSheet } from "../sheet.js";
import { leave } from "../starting.js";

const WHAT_CAN_I_SAY = "Query about=help";

export function openMenu({ game, devices }, presser) {
  const item = (label, action) => button(label, action, "plain");
  const group = (title, items) => items.length > 0 && h("section", h("h3", title), h(".picks", items));
  const sayable = (wanted) =>
    game.buttons
      .filter(({ place, id }) => place === "more" && id.startsWith("Query") === wanted)
      .filter(({ id }) => devices.microphone || id !== WHAT_CAN_I_SAY)
      .map(({ id, label }) =>
        item(label, () => {
          closeSheet();
          presser.press(id);
        }),
      );
  const fullScreen = () => document.documentElement.requestFullscreen().finally(closeSheet);
  openSheet("More", [
    group("Play", sayable(false)),
    group("Ask the referee", sayable(true)),
    group("This table", [
      item("What was said", () => openSheet("What was said", transcript())),
      item("Camera and microphone", () => checkDevices(devices)),
      item("Add a phone", () => openSheet("Add a phone", invitation())),
      document.fullscreenEnabled && !document.fullscreenElement && item("Full screen", fullScreen),
      h("a.button.plain", { href: "#history" }, "Past games"),
      item("Save and leave", () => leave(game.id)),
    ]),
  ]);
}
