// The code by which another device joins this table.

import { useAnswer } from "./fresh.js";
import { h } from "./ui.js";
import { msg } from "./words.js";

/** It asks again whenever `since` changes: the referee may have started anew, with another code. */
export function Invitation({ since = undefined }) {
  const join = useAnswer("join", since);
  if (!join) return h(".invitation");
  const [address, flag] = [h("code", join.url), h("code", "--lan")];
  const advice = msg("To let phones, tablets and televisions join, start Companion with {flag}.", { flag });
  if (!join.url) return h(".invitation", h("p.dim", advice));
  return h(
    ".invitation",
    { key: join.url },
    h("img", { src: "api/join.svg", alt: msg("QR code for joining") }),
    h("p", msg("Scan it on the same Wi-Fi, or open {address}", { address })),
  );
}
