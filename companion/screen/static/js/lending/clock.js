// The referee's clock, in seconds, as nearly as the quickest recent reply can tell it.

const AGEING = 0.001; // seconds a second: the two clocks drift apart
let best = { offset: 0, doubt: Infinity, at: 0 };

export const localNow = () => performance.now() / 1000;

export const refereeNow = () => localNow() + best.offset;

/** How long the link takes one way, at its best. */
export const linkDelay = () => best.doubt;

export function setClock(theirs, askedAt) {
  const at = localNow();
  const doubt = (at - askedAt) / 2;
  const offset = theirs + doubt - at;
  const before = best.doubt + AGEING * (at - best.at);
  const jumped = Math.abs(offset - best.offset) > doubt + before; // either device has slept
  if (jumped || doubt <= before) best = { offset, doubt, at };
}

export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
