// A browser keeps its sound asleep until the page has been tapped.

import { pause } from "./clock.js";

const OPTIONS = { microphone: {}, speaker: { sampleRate: 24_000 } }; // as lending/speaker.py sends it
const WAKING_SECONDS = 0.7;
const TRYING_SECONDS = 5;
const contexts = {};
const inUse = new Set();

function wake() {
  // Otherwise an iPhone's silent switch silences the referee.
  const type = inUse.has("microphone") ? "play-and-record" : inUse.size ? "playback" : "auto";
  if (navigator.audioSession) navigator.audioSession.type = type;
  for (const [sense, context] of Object.entries(contexts)) (inUse.has(sense) ? context.resume() : context.suspend()).catch(() => {});
}

document.addEventListener("click", () => inUse.size && wake());

/** Its context, which runs from now until the link closes, if the browser lets it. */
export function contextFor(sense, link) {
  contexts[sense] ??= new AudioContext(OPTIONS[sense]);
  inUse.add(sense);
  link.onClose(() => {
    inUse.delete(sense);
    wake();
  });
  wake();
  return contexts[sense];
}

/** Waits until it runs, and asks for a tap if that takes long. */
export async function running(context, link, lending) {
  for (let waited = 0; link.open && context.state !== "running"; waited += 0.1) {
    if (waited > WAKING_SECONDS) lending.change({ needsATap: true });
    await pause(0.1);
    if (link.open && waited < TRYING_SECONDS) wake(); // an open camera or microphone counts as a tap
  }
  lending.change({ needsATap: false });
}
