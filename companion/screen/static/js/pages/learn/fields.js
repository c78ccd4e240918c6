// Controls that correct the pack as they are changed.

import { h } from "../../dom.js";

/** `change` gives the correction for a text. The page is not drawn anew, since the next field may be in use. */
export function typed(desk, label, value, change, more = {}) {
  async function onchange({ target }) {
    const fault = await desk.correctQuietly(change(target.value));
    target.setAttribute("aria-invalid", Boolean(fault));
    more.onsettled?.(fault);
  }
  const { onsettled, ...attributes } = more;
  return h("input", { value, "aria-label": label, autocomplete: "off", onchange, ...attributes });
}

export const labelled = (text, control, look = "") => h("label.field", { class: look }, text, control);

/** A phone's number pad has no colon, minus or quote. */
export function keysFor({ cards }, category) {
  const texts = cards.map((card) => card.figures[category.key]).flatMap(({ text, read }) => [text, read]);
  return texts.some((text) => /[:'′]|[-−]\d| ft |illion/.test(text)) ? "text" : "decimal";
}

export const heading = ({ label, unit }) => (unit ? `${label} (${unit})` : label);
