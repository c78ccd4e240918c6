// The code by which another device joins this table.

import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { toastError } from "./toast.js";

export function invitation() {
  const element = h(".invitation");
  const show = ({ url }) =>
    fill(
      element,
      url
        ? [h("img", { src: "api/join.svg", alt: "QR code for joining" }), h("p", "Scan it on the same Wi-Fi, or open ", h("code", url))]
        : h("p.dim", "To let phones, tablets and televisions join, start Companion with ", h("code", "--lan"), "."),
    );
  get("join").then(show, toastError);
  return element;
}
