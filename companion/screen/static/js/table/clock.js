// The game's clock, moved on between the referee's messages.

import { h, useLayoutEffect, useState } from "../ui.js";
import { minutesAndSeconds, msg, msg_in } from "../words.js";

const TICK_MS = 250;
const HURRY_SECONDS = 60;

function useSecondsPlayed({ game: { clock }, receivedAt }) {
  const [, tick] = useState(0);
  useLayoutEffect(() => {
    const timer = clock.running && setInterval(() => tick(performance.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [clock.running]);
  return clock.played + (clock.running ? (performance.now() - receivedAt) / 1000 : 0);
}

export function Clock({ state }) {
  const played = useSecondsPlayed(state);
  const { limit, paused } = state.game.clock;
  const meaning = paused ? msg_in("under a time", "paused") : limit ? msg_in("under a time", "left") : msg_in("under a time", "played");
  return h(
    ".clock",
    { role: "timer", class: limit && limit - played <= HURRY_SECONDS && "hurry" },
    h("b", minutesAndSeconds(limit ? Math.ceil(limit - played) : played)),
    h("small", ` ${meaning}`),
  );
}

export function Countdown({ state }) {
  const played = useSecondsPlayed(state);
  const { turnEnds } = state.game.clock;
  const seconds = turnEnds !== null && Math.max(0, Math.ceil(turnEnds - played - 0.1));
  return h(".countdown", { role: "timer", "aria-label": msg("Seconds to answer") }, seconds);
}
