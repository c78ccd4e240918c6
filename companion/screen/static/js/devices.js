// The referee's own devices: the camera's view with its codes outlined, and the microphone's level.

import { get, request } from "./api.js";
import { icon } from "./icons.js";
import { openSheet } from "./sheet.js";
import { h, useLayoutEffect, useRef, useState } from "./ui.js";
import { msg, msg_in, plural } from "./words.js";

const PREVIEW_MS = 300;
const LEVEL_MS = 120;
export const DEVICE_NAMES = { camera: msg("Camera"), microphone: msg("Microphone"), speaker: msg("Speaker") };

export function deviceList(devices) {
  const state = (device) => (devices[device] ? msg_in("device", "On") : msg_in("device", "None"));
  const item = ([device, name]) => h("li", { class: devices[device] && "on" }, icon(device), name, h("b", state(device)));
  return h("ul.devices", Object.entries(DEVICE_NAMES).map(item));
}

export const checkDevices = ({ camera, microphone }) =>
  openSheet(msg("Camera and microphone"), [
    camera ? h(Viewfinder) : h("p", msg("There is no camera. Cards are chosen by touch.")),
    microphone ? h(Level) : h("p", msg("There is no microphone. Use the buttons.")),
  ]);

/** Gives what `ask` last gave. It is asked over and over, while the component is in view. */
function usePolled(pause, ask) {
  const [answer, setAnswer] = useState(undefined);
  useLayoutEffect(() => {
    const shown = new AbortController();
    (async () => {
      while (!shown.signal.aborted) {
        if (!document.hidden) await ask(shown.signal).then(setAnswer, () => {}); // the stream reports a lost connection
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
    })();
    return () => shown.abort();
  }, []);
  return answer;
}

function Viewfinder() {
  const canvas = useRef(null);
  const view = usePolled(PREVIEW_MS, async (signal) => {
    const response = await request("preview", { signal });
    if (response.status !== 200) return { note: msg("The picture is off while a card may be secret, and until the camera has started.") };
    const outlines = JSON.parse(response.headers.get("Outlines"));
    draw(canvas.current, await createImageBitmap(await response.blob()), outlines);
    const codes = plural("{count} code in view.", "{count} codes in view.", outlines.length);
    return { drawn: true, note: outlines.length ? codes : msg("Hold up a card. Its code is outlined when it can be read.") };
  });
  return h(
    "figure.viewfinder",
    h("canvas", { ref: canvas, role: "img", "aria-label": msg("What the camera sees"), hidden: !view?.drawn }),
    h("figcaption", { role: "status" }, view?.note),
  );
}

function draw(canvas, picture, outlines) {
  const { width, height } = picture;
  const pen = Object.assign(canvas, { width, height }).getContext("2d");
  pen.drawImage(picture, 0, 0);
  picture.close();
  Object.assign(pen, { strokeStyle: "#00e05a", lineWidth: 5, lineJoin: "round" });
  for (const corners of outlines) {
    pen.beginPath();
    for (const [x, y] of corners) pen.lineTo(x * width, y * height);
    pen.closePath();
    pen.stroke();
  }
}

export const levelMeter = (level, hidden = false) =>
  h("label.level", { hidden }, icon("microphone"), msg("Say something"), h("meter", { min: 0, max: 1, value: level ?? 0 }));

const Level = () => levelMeter(usePolled(LEVEL_MS, (signal) => get("level", { signal }))?.level);
