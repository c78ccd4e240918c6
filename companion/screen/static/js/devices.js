// The camera's view with its codes outlined, and the microphone's level.

import { get, request } from "./api.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { openSheet } from "./sheet.js";
import { counted } from "./words.js";

const PREVIEW_MS = 300;
const LEVEL_MS = 120;
const NAMES = { camera: "Camera", microphone: "Microphone", speaker: "Speaker" };

export const deviceList = (devices) =>
  h(
    "ul.devices",
    Object.entries(NAMES).map(([device, name]) =>
      h("li", { class: devices[device] ? "on" : "" }, icon(device), name, h("b", devices[device] ? "On" : "None")),
    ),
  );

export function checkDevices(devices) {
  const open = new AbortController();
  const camera = devices.camera ? viewfinder(open.signal) : h("p", "There is no camera. Cards are chosen by touch.");
  const level = devices.microphone ? meter(open.signal) : h("p", "There is no microphone. Use the buttons.");
  openSheet("Camera and microphone", [camera, level], () => open.abort());
}

async function repeat(signal, pause, work) {
  while (!signal.aborted) {
    if (!document.hidden) await work().catch(() => {}); // the stream reports a lost connection
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

function viewfinder(signal) {
  const canvas = h("canvas", { role: "img", "aria-label": "What the camera sees", hidden: true });
  const note = h("figcaption", { role: "status" });
  repeat(signal, PREVIEW_MS, async () => {
    const response = await request("preview", { signal });
    let text = "The picture is off while a card may be secret, and until the camera has started.";
    if (response.status === 200) {
      const outlines = JSON.parse(response.headers.get("Outlines"));
      draw(canvas, await createImageBitmap(await response.blob()), outlines);
      text = outlines.length ? `${counted(outlines.length, "code")} in view.` : "Hold up a card. Its code is outlined when it can be read.";
    }
    canvas.hidden = response.status !== 200;
    if (note.textContent !== text) note.textContent = text;
  });
  return h("figure.viewfinder", canvas, note);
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

function meter(signal) {
  const bar = h("meter", { min: 0, max: 1 });
  repeat(signal, LEVEL_MS, async () => (bar.value = (await get("level", { signal })).level ?? 0));
  return h("label.level", icon("microphone"), "Say something", bar);
}
