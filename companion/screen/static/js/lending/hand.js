// A player shows their secret cards to their own device. No other page is sent the picture.

import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { closeSheet, openSheet } from "../sheet.js";
import { aimingView, say, showIf } from "./aiming.js";
import { Lending, lendings } from "./lending.js";
import { openLendingSheet } from "./offer.js";
import { warningAhead } from "./secure.js";

export const showToThisDevice = (player, size) =>
  button([icon("camera"), size > 1 ? "Show them to this camera" : "Show it to this camera"], () => showHand(player, size), "plain");

function showHand(player, size) {
  const title = `${player}’s ${size > 1 ? "hand" : "secret card"}`;
  if (!isSecureContext) return openSheet(title, warningAhead());
  const hand = new Lending("hand", player);
  const aim = aimingView(hand, size > 1 ? "Show a few cards at a time, close up." : "Hold the card close.");
  const [count, fault] = [h("p.lead", { role: "status" }), h("p.fault", { role: "alert" })];
  const again = button("Try again", () => hand.start());
  function update() {
    if (!hand.wanted && !hand.fault && hand.id) return closeSheet(); // the referee has seen enough
    say(count, size > 1 && hand.wanted ? `${hand.live.seen ?? 0} of ${size} seen` : "");
    say(fault, hand.fault);
    showIf(again, hand.fault);
  }
  const about = h("p.private", "Only the referee sees this. Keep the screen to yourself.");
  const content = h(".lending", aim.element, h(".stack", count, fault, again, about));
  lendings.camera.rest(true); // or the table's camera would see the hand too
  hand.start();
  openLendingSheet(title, content, [aim, { update }], () => {
    hand.stop();
    lendings.camera.rest(false);
  });
}
