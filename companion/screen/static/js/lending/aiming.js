// What this device's camera sees, with the cards that the referee knows outlined, and its level.

import { button, h, svg } from "../dom.js";
import { icon } from "../icons.js";
import { counted } from "../words.js";

export function aimingView(lending, advice) {
  const video = Object.assign(h("video", { playsinline: true, autoplay: true, "aria-hidden": "true" }), { muted: true });
  const lines = svg("path");
  const shapes = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", role: "img", "aria-label": "What the camera sees" }, lines);
  const picture = h(".picture", video, shapes);
  const note = h("p", { role: "status" });
  const flip = button("", () => lending.flip(), "plain");
  const element = h(".aiming", picture, h(".row.apart", note, flip));

  function update() {
    const { stream = null, outlines = [] } = lending.live;
    if (video.srcObject !== stream) video.srcObject = stream;
    const [width, height] = [video.videoWidth || 16, video.videoHeight || 9];
    lines.setAttribute("d", outlines.map((corners) => `M${corners.join("L")}z`).join(""));
    picture.style.setProperty("--shape", width / height);
    picture.classList.toggle("mirrored", stream?.getTracks()[0].getSettings().facingMode === "user");
    say(note, !stream ? "Starting the camera…" : outlines.length ? `${counted(outlines.length, "card")} in view.` : advice);
    say(flip, lending.facing === "user" ? "Back camera" : "Front camera");
    showIf(element, lending.wanted);
  }

  return { element, update };
}

export function levelView(lending) {
  const bar = h("meter", { min: 0, max: 1 });
  const element = h("label.level", icon("microphone"), "Say something", bar);
  const update = () => {
    bar.value = lending.live.level ?? 0;
    showIf(element, lending.wanted);
  };
  return { element, update };
}

// These two leave alone what is already right, since each change has the page fitted afresh.

export const showIf = (element, wanted) => element.toggleAttribute("hidden", !wanted);

export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
