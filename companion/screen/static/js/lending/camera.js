// Sends what this device's camera sees. A frame for which there is no room is dropped.

import { localNow, pause, refereeNow } from "./clock.js";
import { Patches } from "./patches.js";
import { Stills } from "./stills.js";

const LONGEST_SIDE = 1920;
const MOST_ON_THEIR_WAY = 2;
const LETTING_GO_SECONDS = 1.5;
const RETRY_SECONDS = 0.25;

export async function lendCamera(link, lending) {
  const stream = await opened(link, lending);
  const video = document.body.appendChild(document.createElement("video"));
  Object.assign(video, { className: "unseen", ariaHidden: "true", playsInline: true, muted: true, srcObject: stream });
  link.onClose(() => video.remove());
  await Promise.all([video.play(), link.offer()]);
  lending.show({ stream, outlines: [] });

  const stills = new Stills(link, stream);
  let patches;
  let [number, onTheirWay, answered, turned] = [0, 0, false, false];
  const turn = () => (turned = true);
  screen.orientation?.addEventListener("change", turn);
  link.onClose(() => screen.orientation?.removeEventListener("change", turn));

  async function send({ fields, jpeg }, at) {
    const moved = turned && { moved: true };
    turned = false;
    onTheirWay++;
    const offer = stills.possible && { stills: true };
    const reply = await link.send("picture", { ...fields, ...moved, ...offer, number: number++, at: at.toFixed(3) }, jpeg);
    answered = Boolean(reply);
    if (reply) lending.show({ outlines: reply.outlines, seen: reply.seen });
    else await pause(RETRY_SECONDS);
    if (reply?.still) stills.send();
    if (!reply || reply.whole) patches.wantsWhole = true;
    turned ||= !reply && Boolean(fields.moved || moved);
    onTheirWay--;
  }

  function onFrame() {
    if (!link.open) return;
    video.requestVideoFrameCallback(onFrame);
    if (onTheirWay >= (answered ? MOST_ON_THEIR_WAY : 1) || !video.videoWidth) return;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
    if (patches?.size.width !== width || patches.size.height !== height) patches = new Patches(width, height);
    const at = refereeNow();
    const patch = patches.next(video, localNow());
    if (patch) send(patch, at);
  }

  video.requestVideoFrameCallback(onFrame);
  await link.closed();
}

async function opened(link, lending) {
  const video = { facingMode: lending.facing, width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 15 } };
  try {
    return await link.capture({ video });
  } catch (error) {
    if (error.name !== "NotReadableError" || lending.player) throw error;
    await link.offer({ shared: true }); // on the referee's own machine, it may be the referee that has it
    await pause(LETTING_GO_SECONDS);
    return link.capture({ video });
  }
}
