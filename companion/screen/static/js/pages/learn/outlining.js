// Mending one photo's outlines. A change is sent when its outline is left, and until it is taken it is shown from the outbox.

import { send } from "../../api.js";
import { icon } from "../../icons.js";
import { settle } from "../../taps.js";
import { button, h, useLatest, useLayoutEffect, useRef, useState } from "../../ui.js";
import { cardCount, msg } from "../../words.js";
import { outlined } from "./crops.js";
import { Drawing } from "./drawing.js";
import { correct, goTo, hold, sendTyped } from "./fields.js";
import { guessAt, isSame } from "./shapes.js";
import { known } from "./state.js";
import { once, ownUnsent } from "./unsent.js";

const changed = (outlines, { was, now }, state) => {
  const others = outlines.filter(({ corners }) => !isSame(corners, was));
  const at = outlines.findIndex(({ corners }) => isSame(corners, was ?? now));
  if (!now) return others;
  return at < 0 ? [...others, { corners: now, state }] : outlines.map((each, n) => (n === at ? { ...each, corners: now, state } : each));
};

/** The photo's outlines, as they will be once all that waits is taken. */
function outlinesOf(lesson, { id, outlines }) {
  const waiting = ownUnsent(lesson).filter(({ form, refusal }) => form.do === "set_outline" && form.photo === id && !refusal);
  return waiting.reduce((shown, { form }) => changed(shown, form, "unsent"), outlines);
}

export function Outlining({ lesson, photo, notices }) {
  // The chosen outline: as it `was`, which is nothing for a mere guess, and as it is `now`.
  const [edit, setEdit] = useState(undefined);
  const [done, setDone] = useState([]); // what has been sent, to be undone
  const [looking, setLooking] = useState(false);
  const [latest, here] = [useLatest(edit), useRef(true)];
  const picture = lesson.pictures[photo.id];
  const settled = outlinesOf(lesson, photo);
  const outlines = edit ? changed(settled, edit, "chosen") : settled;
  const chosen = edit && outlines.findIndex(({ corners }) => isSame(corners, edit.now));
  const isChanged = Boolean(edit && !isSame(edit.was, edit.now));

  useLayoutEffect(
    () => () => {
      here.current = false;
      sendTyped();
    },
    [],
  );

  const tell = ({ was, now }) => correct({ do: "set_outline", photo: photo.id, was, now });

  function make(change) {
    tell(change);
    setDone((earlier) => [...earlier, change]);
  }

  /** Drops what has been done to the chosen outline. */
  function letGo() {
    hold(undefined);
    setEdit(undefined);
  }

  function choose(place) {
    const corners = outlines[place]?.corners;
    if (place === chosen) return;
    sendTyped();
    setEdit(corners && { was: corners, now: corners });
  }

  function move(place, now) {
    if (place !== chosen) sendTyped();
    const was = place === chosen ? edit.was : outlines[place].corners;
    setEdit({ was, now });
    hold(() => {
      letGo();
      make({ was, now });
    });
  }

  function remove(place) {
    const was = place === chosen ? edit.was : outlines[place].corners;
    if (place !== chosen) sendTyped();
    letGo();
    if (was) make({ was });
  }

  function guess(point) {
    sendTyped();
    setEdit({ now: guessAt(point, settled.map(({ corners }) => corners), picture.size) });
  }

  /** A tap beside the chosen outline only leaves it. With no connection, the owner draws the card. */
  async function find(at) {
    if (edit || looking) return choose(undefined);
    setLooking(true);
    const { corners } = await send("lesson/card_at", { lesson: lesson.id, photo: photo.id, at }).catch(() => ({}));
    setLooking(false);
    if (corners && known.get().lesson && !(here.current && latest.current)) make({ now: corners });
    else if (here.current && !latest.current) guess(at);
  }

  function read() {
    letGo();
    make(edit);
  }

  function undo() {
    letGo();
    if (isChanged) return;
    const { was, now } = done.at(-1);
    setDone(done.slice(0, -1));
    tell({ was: now, now: was });
  }

  function leave() {
    sendTyped();
    settle();
    goTo("photos");
  }

  const isReading = settled.some(({ state }) => state === "unsent");
  const help =
    photo.whyFixed ? photo.whyFixed
    : looking ? msg("Looking for a card there…")
    : edit && !edit.was ? msg("Drag each corner of the new outline to a corner of the card.")
    : edit ? msg("Drag a corner, or move it with the arrow keys.")
    : isReading ? msg("Reading the card…")
    : msg("Tap a card that was missed. Tap an outline to move its corners or remove it.");
  const cards = photo.outlines.filter(({ state }) => state !== "aside").length;
  const drawing = { picture, outlines, chosen, onChoice: choose, onMove: move, onTap: find, onRemove: remove };
  const mayUndo = isChanged || done.length > 0;
  const buttons = edit
    ? [
        button(msg("Remove outline"), once(() => remove(chosen)), "no"),
        isChanged ? button(msg("Read the card"), once(read), "yes") : button(msg("Leave it"), once(letGo), "plain"),
      ]
    : [!photo.whyFixed && button(msg("Add an outline"), once(() => guess([0.5, 0.5])), "plain"), button(msg("Done"), leave)];
  return [
    h(
      ".row.step-head",
      h("h1", msg("Outlines"), h("small.dim", " ", cardCount(cards))),
      button([icon("undo"), msg("Undo")], once(undo), "plain", { disabled: !mayUndo }),
    ),
    h(
      ".step",
      h("p.outlining-help", { role: "status" }, help),
      photo.whyFixed ? outlined(picture, outlines, msg("The photo and its outlines")) : h(Drawing, drawing),
      h(".stack", photo.advice.map((text) => h("p.advice", text))),
    ),
    h(".step-foot", notices, h(".row.wide", buttons)),
  ];
}
