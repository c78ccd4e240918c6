// The game in play.

import { send } from "../api.js";
import { colouring } from "../colours.js";
import { icon } from "../icons.js";
import { dialog, sheetIsOpen } from "../sheet.js";
import { toast, toastError } from "../toast.js";
import { button, h, useLayoutEffect, useListener, useRef } from "../ui.js";
import { msg, sentences } from "../words.js";
import { Buzzers, gameButton, isBuzzer } from "./buttons.js";
import { Clock, Countdown } from "./clock.js";
import { openMenu } from "./menu.js";
import { isOffered } from "./presser.js";
import { seats } from "./seats.js";
import { Stage } from "./stage.js";

export function TablePage({ state }) {
  const { game } = state;
  const { paused } = game.clock;
  const colourOf = colouring(game);
  const prompt = useRef(null);

  /** When the button in focus has gone, the keyboard goes on from just before the new ones. */
  function focusOnThePrompt() {
    if (document.activeElement === document.body && !sheetIsOpen()) prompt.current.focus({ preventScroll: true });
  }
  useLayoutEffect(focusOnThePrompt, [game]);
  useListener(dialog, "close", focusOnThePrompt);

  const signs = { undo: "undo", pause: paused ? "play" : "pause" };
  const tool = (each) => gameButton({ ...each, look: "plain", sign: signs[each.id], enabled: each.enabled && isOffered(each) });
  const bar = game.buttons.filter(({ place }) => place === "bar");
  const moves = game.buttons.filter((each) => each.place === "main" && !isBuzzer(each) && isOffered(each));
  if (paused && !moves.length) moves.push(...bar.filter(({ id }) => id === "pause").map((each) => ({ ...each, label: msg("Play on") })));
  const pushToTalk = () => send("talk").then(() => toast(msg("Listening…")), toastError);

  return h(
    ".table",
    { class: paused && "paused", "data-revision": `${game.sitting} ${game.revision}` },
    h(
      ".top",
      h("h1", game.title, h("small", ` ${game.deck}`)),
      h(Clock, { state }),
      h(".tools", h(".bar", bar.map(tool)), button([icon("more"), h("span.label", msg("More"))], () => openMenu(state), "plain")),
      h("p.dim.byline", game.byline),
    ),
    h("ul.seats", { "aria-label": msg("Players") }, seats(game)),
    h(Stage, { state, "aria-label": msg("The table") }),
    h(
      ".dock",
      h(
        ".due",
        h("p.prompt", { tabindex: -1, ref: prompt }, unbroken(sentences(game.prompt, game.hint))),
        h(Countdown, { state }),
        button([icon("microphone"), msg("Talk")], pushToTalk, "yes", { hidden: !state.pushToTalk }),
        // All else that is due has been said, and so is in the captions.
        h("p.unseen", { role: "status" }, game.buttons.some(({ look }) => look === "buzzer lit") && game.prompt),
      ),
      h(
        ".controls",
        h(".moves", { role: "group", "aria-label": msg("Moves") }, moves.map((each) => gameButton(each, colourOf(each.player)))),
        h(Buzzers, { game, hasMicrophone: state.devices.microphone, colourOf }),
      ),
    ),
  );
}

/** A line ends between sentences, where it can. */
const unbroken = (text) => (text.match(/.+?(?:[.?!](?= )|$)/g) ?? []).map((each, at) => [at > 0 && " ", h("span", each.trim())]);
