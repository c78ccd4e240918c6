// Pictures of cards, and the parts of them that were read.

import { h } from "../../ui.js";

export const address = ({ name }) => `api/lesson/pictures/${name}`;

export const whole = (picture, alt = "") =>
  picture && h("img.whole", { src: address(picture), alt, width: picture.size[0], height: picture.size[1] });

/** Cut from the card's one picture, so that a pack costs a request a card and not a request a figure. */
export function crop(picture, box) {
  if (!picture || !box) return null;
  const [width, height] = picture.size;
  const [left, top, right, bottom] = box.map((part, at) => part * picture.size[at % 2]);
  const room = Math.min(right - left, bottom - top) * 0.08;
  const size = { width: right - left + 2 * room, height: bottom - top + 2 * room };
  const image = h("image", { href: address(picture), x: room - left, y: room - top, width, height });
  return h("svg.crop", { viewBox: `0 0 ${size.width} ${size.height}`, "aria-hidden": "true" }, h("svg", size, image));
}

export function outlined(picture, outlines, label, onclick) {
  const [width, height] = picture.size;
  const shape = ({ corners, state }) => h("polygon", { class: state, points: corners.map(([x, y]) => [x * width, y * height]).join(" ") });
  const image = h("image", { href: address(picture), width, height });
  return h("svg.outlined", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label, onclick }, image, outlines.map(shape));
}
