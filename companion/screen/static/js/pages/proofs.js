// One side of a card, exactly as the referee will print it.

import { request } from "../api.js";
import { h } from "../dom.js";

export const post = (path, form) =>
  request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(form) });

export const notesOf = (response) => response.headers.get("Companion-Notes") ?? "";

/** However fast the choices change, one drawing is asked for at a time, and the last one stays. */
export function proof(tell) {
  const element = h("canvas", { role: "img", width: 62, height: 100 });
  let wanted, drawing = false;

  async function draw({ form, label }) {
    const response = await post("design/preview", form);
    const picture = await createImageBitmap(await response.blob());
    Object.assign(element, { width: picture.width, height: picture.height });
    element.getContext("2d").drawImage(picture, 0, 0);
    element.setAttribute("aria-label", label);
    return notesOf(response);
  }

  async function show(form, label) {
    wanted = { form: structuredClone(form), label };
    if (drawing) return;
    drawing = true;
    if (!element.ariaLabel) element.setAttribute("aria-label", label);
    element.setAttribute("aria-busy", "true");
    while (wanted) {
      const next = wanted;
      wanted = null;
      tell(await draw(next).catch((error) => error.message));
    }
    element.removeAttribute("aria-busy");
    drawing = false;
  }

  return { element, show };
}
