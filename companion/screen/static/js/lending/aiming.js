// What this device's camera sees, with the cards that the referee knows outlined.

import { button, h, useLayoutEffect, useRef } from "../ui.js";
import { msg, plural } from "../words.js";

export function Aiming({ lending, advice }) {
  const { stream = null, outlines = [] } = lending.live;
  const video = useRef(null);
  useLayoutEffect(() => {
    video.current.srcObject = stream;
  }, [stream]);
  const shape = (video.current?.videoWidth || 16) / (video.current?.videoHeight || 9);
  const mirrored = stream?.getTracks()[0].getSettings().facingMode === "user";
  const lines = h("path", { d: outlines.map((corners) => `M${corners.join("L")}z`).join("") });
  const seen = outlines.length ? plural("{count} card in view.", "{count} cards in view.", outlines.length) : advice;
  return h(
    ".aiming",
    { hidden: !lending.wanted },
    h(
      ".picture",
      { class: mirrored && "mirrored", style: { "--shape": shape } },
      h("video", { ref: video, playsinline: true, autoplay: true, muted: true, "aria-hidden": true }),
      h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", role: "img", "aria-label": msg("What the camera sees") }, lines),
    ),
    h(
      ".row.apart",
      h("p", { role: "status" }, stream ? seen : msg("Starting the camera…")),
      button(lending.facing === "user" ? msg("Back camera") : msg("Front camera"), () => lending.flip(), "plain"),
    ),
  );
}
