// Plays the referee's voice. Each block says when it is due, which is how its echo is known.

import { contextFor, running } from "./audio.js";
import { linkDelay, localNow, pause, refereeNow } from "./clock.js";

const BEAT_SECONDS = 0.5;
const RETRY_SECONDS = 0.1;
const OPENING_SECONDS = 3;
const MARGIN_SECONDS = 0.02;
const LATEST_SECONDS = 0.6; // any later, and the referee might take its own words for a player's

export async function lendSpeaker(link, lending) {
  const context = contextFor("speaker", link);
  await running(context, link, lending);
  await link.offer();

  const output = new GainNode(context);
  output.connect(context.destination);
  let source, next;
  let until = 0; // on the context's clock
  link.onClose(() => {
    for (const stream of [source, next]) stream?.close();
    output.disconnect();
  });

  function play({ data }) {
    const { at, pcm } = JSON.parse(data);
    const due = context.currentTime + at - refereeNow();
    const usual = due + Math.min(linkDelay(), LATEST_SECONDS / 2) + MARGIN_SECONDS;
    const follows = until > context.currentTime && until > usual - MARGIN_SECONDS;
    const start = follows ? until : Math.max(usual, context.currentTime + MARGIN_SECONDS / 2);
    if (start > due + LATEST_SECONDS || context.state !== "running") return;
    const samples = new Int16Array(Uint8Array.from(atob(pcm), (letter) => letter.charCodeAt(0)).buffer);
    if (!samples.length) return;
    const buffer = context.createBuffer(1, samples.length, context.sampleRate);
    buffer.getChannelData(0).set(Float32Array.from(samples, (each) => each / 32768));
    const node = new AudioBufferSourceNode(context, { buffer });
    node.connect(output);
    const exactly = Math.round(start * context.sampleRate) / context.sampleRate;
    node.start(exactly);
    until = exactly + buffer.duration;
  }

  /** The stream before plays on until this one is open. */
  async function listen() {
    next?.close();
    const stream = (next = Object.assign(new EventSource(`api/${link.address("voice")}`), { onmessage: play }));
    stream.onerror = () => stream.close();
    await new Promise((resolve) => (stream.onopen = resolve));
    source?.close();
    [source, next] = [stream, undefined];
  }

  // The referee speaks here only while it is told that the stream is open and can be heard.
  for (let [answered, openedAt] = [true, -Infinity]; link.open; await running(context, link, lending)) {
    const open = () => source?.readyState === EventSource.OPEN;
    if (!open() && localNow() > openedAt + OPENING_SECONDS) {
      openedAt = localNow();
      await Promise.race([listen(), pause(BEAT_SECONDS)]);
    }
    const reply = await link.send(open() ? "listening" : "waiting");
    if (reply && !answered && link.open) listen(); // after a break, the old one may be slow to revive
    answered = Boolean(reply);
    await pause(reply ? BEAT_SECONDS : RETRY_SECONDS);
  }
}
