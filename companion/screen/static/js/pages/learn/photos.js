// Taking photos, and what was found in each.

import { button, h, region, svg } from "../../dom.js";
import { icon } from "../../icons.js";
import { counted } from "../../words.js";
import { address } from "./crops.js";
import { unsent } from "./sending.js";

const KINDS = "image/*,.heic,.heif";
const HOW = "Lay up to a dozen cards face up on a plain table, a finger apart. Photograph them from above, with no flash.";

export function photosStep(desk) {
  const status = h("p.lead", { role: "status" });
  const bar = h("progress", { "aria-label": "Reading the photos" });
  const list = h("ul.photos");
  const drawList = region(list, (photos) => photos.map((photo, at) => entry(desk, photo, at + 1)).reverse());

  function choose({ target }) {
    const files = [...target.files];
    target.value = "";
    desk.addPhotos(files);
  }
  const picker = (label, look, more) =>
    h("label.button", { class: look }, h("input.unseen", { type: "file", accept: KINDS, onchange: choose, ...more }), label);

  function update() {
    const { photos, cards } = desk.lesson;
    const due = photos.filter((photo) => !photo.outlines && !photo.fault);
    const left = due.length + unsent();
    bar.hidden = !left;
    bar.max = photos.length + unsent() || 1;
    bar.value = photos.length - due.length + (due[0]?.done ?? 0);
    const text = [
      cards.length > 0 && `${counted(cards.length, "card")} so far.`,
      unsent() ? `Sending ${counted(unsent(), "photo")}…` : left && `Reading ${counted(left, "photo")}…`,
    ].filter(Boolean).join(" ");
    if (status.textContent !== text) status.textContent = text;
    drawList(photos.map(({ done, ...photo }) => ({ ...photo, begun: done != null })));
  }

  const element = h(
    ".stack",
    h("p", HOW),
    h(".row.wide", picker([icon("camera"), "Take a photo"], "", { capture: "environment" }), picker("Choose photos", "plain", { multiple: true })),
    status,
    bar,
    list,
  );
  return { element, update };
}

function entry(desk, { id, outlines, advice, fault, begun }, number) {
  const remove = !begun && button(icon("close"), () => desk.act("forget", { photo: id }), "plain round", { "aria-label": `Remove photo ${number}` });
  const head = (text) => h(".row.apart", h("b", `Photo ${number}`, h("small.dim", ` ${text}`)), remove);
  if (!outlines) return h("li.panel", head(fault ? "Left out" : begun ? "Reading…" : "Waiting"), h("p.fault", fault));
  const picture = desk.lesson.pictures[id];
  const [width, height] = picture.size;
  const many = (state) => outlines.filter((each) => each.state === state).length;
  const found = [
    counted(outlines.length - many("aside"), "card"),
    many("again") && `${many("again")} seen before`,
    many("aside") && `${many("aside")} set aside`,
  ];
  const shapes = outlines.map(({ corners, state }) => svg("polygon", { class: state, points: corners.map(([x, y]) => `${x * width},${y * height}`).join(" ") }));
  return h(
    "li.panel",
    head(found.filter(Boolean).join(", ")),
    advice.map((text) => h("p.advice", text)),
    svg("svg.outlined", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `Photo ${number}, with its cards outlined` }, svg("image", { href: address(picture), width, height }), shapes),
  );
}
