// Sends what this device's microphone hears. A call made in a short break is sent after it.

import { contextFor, running } from "./audio.js";
import { pause, refereeNow } from "./clock.js";
import { Broken } from "./link.js";

const MOST_BLOCKS = 50; // each of a tenth of a second: any older are dropped
const FEWEST_AT_ONCE = 2; // each request costs the referee more than its sound does
const MOST_AT_ONCE = 15;
const RETRY_SECONDS = 0.2;
const METER_DECIBELS = 60;
const CUTOFF_HERTZ = 7200;
const BUTTERWORTH_DECIBELS = [-5.85, -4.42, -0.92, 8.17]; // the resonance of each of four stages
// The phone knows its own echo best. Its other cures are made for people, and upset recognisers.
const WANTED = { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: false };

export async function lendMicrophone(link, lending) {
  const context = contextFor("microphone", link);
  const stream = await link.capture({ audio: WANTED });
  await context.audioWorklet.addModule("js/lending/capture.js").catch(() => Promise.reject(new Broken()));
  await running(context, link, lending);
  await link.offer();

  const capture = new AudioWorkletNode(context, "capture", { channelCount: 1, channelCountMode: "explicit" });
  const frequency = Math.min(CUTOFF_HERTZ, context.sampleRate / 2);
  const filters = BUTTERWORTH_DECIBELS.map((Q) => new BiquadFilterNode(context, { frequency, Q }));
  const chain = [context.createMediaStreamSource(stream), ...filters, capture];
  [...chain, context.destination].reduce((from, to) => from.connect(to)); // it passes on only silence
  const interrupted = () => context.state !== "running" && link.close();
  context.addEventListener("statechange", interrupted);
  link.onClose(() => {
    context.removeEventListener("statechange", interrupted);
    capture.port.postMessage("stop");
    for (const node of chain) node.disconnect();
  });

  let [waiting, number, sending] = [[], 0, false];
  capture.port.onmessage = ({ data: { samples, began } }) => {
    if (stream.getTracks()[0].muted) return; // as in a phone call: the referee then uses its own
    waiting = [...waiting.slice(1 - MOST_BLOCKS), { samples, number, at: refereeNow() - (context.currentTime - began) }];
    number += samples.length;
    lending.show({ level: loudness(samples) });
    if (!sending) sendAll();
  };

  async function sendAll() {
    for (sending = true; link.open && waiting.length >= FEWEST_AT_ONCE; ) {
      const blocks = waiting.slice(0, MOST_AT_ONCE);
      const [first, size] = [blocks[0], blocks[0].samples.length];
      const pcm = new Int16Array(size * blocks.length);
      blocks.forEach(({ samples }, at) => pcm.set(samples, at * size));
      const reply = await link.send("sound", { number: first.number, at: first.at.toFixed(3) }, pcm);
      if (reply) waiting = waiting.filter((block) => !blocks.includes(block));
      else await pause(RETRY_SECONDS);
    }
    sending = false;
  }

  await link.closed();
}

function loudness(samples) {
  const peak = samples.reduce((most, each) => Math.max(most, Math.abs(each)), 1) / 32768;
  return Math.max(0, 1 + (20 * Math.log10(peak)) / METER_DECIBELS);
}
