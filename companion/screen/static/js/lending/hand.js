// A player shows their secret cards to their own device. No other page is sent the picture.

import { icon } from "../icons.js";
import { closeSheet, openSheet } from "../sheet.js";
import { Fault, button, h, useLayoutEffect, useStore } from "../ui.js";
import { msg } from "../words.js";
import { Aiming } from "./aiming.js";
import { Lending, lendings, news } from "./lending.js";
import { WarningAhead } from "./secure.js";

export function showToThisDevice(player, size) {
  const label = size > 1 ? msg("Show them to this camera") : msg("Show it to this camera");
  return button([icon("camera"), label], () => showHand(player, size), "plain");
}

function showHand(player, size) {
  const title = size > 1 ? msg("{player}’s hand", { player }) : msg("{player}’s secret card", { player });
  if (!isSecureContext) return openSheet(title, h(WarningAhead, {}));
  const hand = new Lending("hand", player);
  lendings.camera.rest(true); // or the table's camera would see the hand too
  hand.start();
  openSheet(title, h(Hand, { hand, size }), () => {
    hand.stop();
    lendings.camera.rest(false);
  });
}

function Hand({ hand, size }) {
  useStore(news);
  useLayoutEffect(() => {
    if (!hand.wanted && !hand.fault && hand.id) closeSheet(); // the referee has seen enough
  });
  const seen = hand.live.seen ?? 0;
  return h(
    ".lending",
    h(Aiming, { lending: hand, advice: size > 1 ? msg("Show a few cards at a time, close up.") : msg("Hold the card close.") }),
    h(
      ".stack",
      h("p.lead", { role: "status" }, size > 1 && hand.wanted && msg("{seen} of {size} seen", { seen, size })),
      h(Fault, { text: hand.fault }),
      hand.fault && button(msg("Try again"), () => hand.start()),
      h("p.private", msg("Only the referee sees this. Keep the screen to yourself.")),
    ),
  );
}
