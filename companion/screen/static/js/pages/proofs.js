// One side of a card, exactly as the referee will print it.

import { post } from "../api.js";
import { h, useLayoutEffect, useMemo, useRef, useState } from "../ui.js";

export const notesOf = (response) => decodeURIComponent(response.headers.get("Companion-Notes") ?? "");

/** Gives a canvas and its notes. However fast the choices change, one drawing is asked for at a time, and the last one stays. */
export function useProof(deck, form, label) {
  const wanted = useMemo(() => form, [deck, JSON.stringify(form)]);
  const [drawn, setDrawn] = useState({ form: undefined, label, notes: "" });
  const [canvas, drawing] = [useRef(null), useRef(false)];

  async function draw() {
    const response = await post("design/preview", wanted);
    const picture = await createImageBitmap(await response.blob());
    Object.assign(canvas.current, { width: picture.width, height: picture.height }).getContext("2d").drawImage(picture, 0, 0);
    return { label, notes: notesOf(response) };
  }

  useLayoutEffect(() => {
    if (drawing.current || drawn.form === wanted) return;
    drawing.current = true;
    draw().catch((error) => ({ notes: error.message })).then((result) => {
      drawing.current = false;
      setDrawn({ ...drawn, ...result, form: wanted });
    });
  });

  const busy = drawn.form !== wanted || undefined;
  return [h("canvas", { ref: canvas, role: "img", width: 62, height: 100, "aria-label": drawn.label, "aria-busy": busy }), drawn.notes];
}
