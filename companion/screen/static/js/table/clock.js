// The game's clock, moved on between the referee's messages.

import { h, region } from "../dom.js";
import { minutesAndSeconds } from "../words.js";

const TICK_MS = 250;
const HURRY_SECONDS = 60;

export function gameClock() {
  const element = h(".clock", { role: "timer" });
  const countdown = h(".countdown", { role: "timer", "aria-label": "Seconds to answer" });
  const draw = region(element, (time, meaning) => [h("b", time), h("small", ` ${meaning}`)]);
  const drawCountdown = region(countdown, (seconds) => seconds);
  let clock, receivedAt;

  function tick() {
    const { limit, turnEnds, running, paused } = clock;
    const played = clock.played + (running ? (performance.now() - receivedAt) / 1000 : 0);
    const time = minutesAndSeconds(limit ? Math.ceil(limit - played) : played);
    draw(time, paused ? "paused" : limit ? "left" : "played");
    element.classList.toggle("hurry", Boolean(limit) && limit - played <= HURRY_SECONDS);
    drawCountdown(turnEnds === null ? "" : Math.max(0, Math.ceil(turnEnds - played - 0.1)));
  }

  const timer = setInterval(tick, TICK_MS);
  return {
    element,
    countdown,
    close: () => clearInterval(timer),
    update(state) {
      [clock, receivedAt] = [state.game.clock, state.receivedAt];
      tick();
    },
  };
}
