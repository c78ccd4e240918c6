// A photo whose outlines can be chosen and moved by finger, mouse or keyboard.

import { h, useLayoutEffect, useRef, useState } from "../../ui.js";
import { msg } from "../../words.js";
import { address } from "./crops.js";
import { holds, isConvex, isSame, onPhoto, shifted } from "./shapes.js";

// In pixels of the screen.
const REACH = 26;
const SLIP = 6;
const LENS = 120;
const CLEAR_OF_THE_FINGER = 40;
const ZOOM = 3;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [STEP, LONG_STEP] = [0.002, 0.02]; // of the photo's longer side

/** `chosen` is the place of one of the `outlines`, if any. `onMove` is given a place and its new corners, and `onTap` a point. */
export function Drawing({ picture, outlines, chosen, onChoice, onMove, onTap, onRemove }) {
  const [svg, press] = [useRef(null), useRef(null)];
  const [magnified, setMagnified] = useState(undefined); // which corner
  const [width, height] = picture.size;
  const inPixels = ([x, y]) => [x * width, y * height];
  const points = (corners) => corners.map(inPixels).join(" ");
  const dot = (corner) => h("path", { d: `M${inPixels(corner)}h0` });

  function onScreen(corner) {
    const { x, y } = new DOMPoint(...inPixels(corner)).matrixTransform(svg.current.getScreenCTM());
    return [x, y];
  }

  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.current.getScreenCTM().inverse());
    return [x / width, y / height];
  }

  /** With no `corner`, the whole outline. One that would cross itself stays as it is. */
  function move(place, from, corner, by) {
    const corners = corner < 0 ? shifted(from, by) : from.map(([x, y], at) => (at === corner ? onPhoto([x + by[0], y + by[1]]) : [x, y]));
    if (isConvex(corners) && !isSame(corners, outlines[place].corners)) onMove(place, corners);
  }

  /** The nearest corner within reach. Where cards touch, the chosen one's comes first. */
  function cornerAt({ clientX, clientY }) {
    const near = outlines.flatMap(({ corners }, place) =>
      corners.map(onScreen).map(([x, y], corner) => ({ place, corner, apart: Math.hypot(x - clientX, y - clientY) })),
    );
    const rank = ({ place, apart }) => apart + REACH * Number(place !== chosen);
    return near.filter(({ apart }) => apart < REACH).sort((a, b) => rank(a) - rank(b))[0];
  }

  function onpointerdown(event) {
    if (!event.isPrimary || event.button) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const point = pointOf(event);
    const within = outlines[chosen] && holds(outlines[chosen].corners, point) && { place: chosen, corner: -1 };
    const grip = cornerAt(event) || within || undefined;
    const isHandle = grip?.place === chosen && grip?.corner >= 0; // then it is no tap, and the least nudge counts
    press.current = { event, point, grip, from: grip && outlines[grip.place].corners, moved: isHandle };
    if (isHandle) setMagnified(grip.corner);
  }

  // A corner moves as far as the finger does, and so does not jump under it.
  function onpointermove(event) {
    const held = press.current;
    if (held?.event.pointerId !== event.pointerId) return;
    held.moved ||= Math.hypot(event.clientX - held.event.clientX, event.clientY - held.event.clientY) > SLIP;
    if (!held.moved || !held.grip || !outlines[held.grip.place]) return;
    const { place, corner } = held.grip;
    move(place, held.from, corner, pointOf(event).map((part, axis) => part - held.point[axis]));
    setMagnified(corner < 0 ? undefined : corner);
  }

  function onpointerup({ pointerId, type }) {
    if (press.current?.event.pointerId !== pointerId) return;
    const { point, grip, moved } = press.current;
    press.current = null;
    setMagnified(undefined);
    if (moved || type === "pointercancel") return;
    const under = outlines.map((_, place) => place).filter((place) => holds(outlines[place].corners, point));
    if (under.length) onChoice(under.find((place) => place > chosen) ?? under[0]); // each in turn, where they overlap
    else if (grip) onChoice(grip.place);
    else if (point.every((part) => part >= 0 && part <= 1)) onTap(onPhoto(point));
  }

  const keysFor = (place, corner) => (event) => {
    const step = (event.shiftKey ? LONG_STEP : STEP) * Math.max(width, height);
    if (event.key in ARROWS) {
      move(place, outlines[place].corners, corner, ARROWS[event.key].map((way, axis) => (way * step) / picture.size[axis]));
      setMagnified(corner < 0 ? undefined : corner);
    } else if (["Enter", " "].includes(event.key)) onChoice(place === chosen ? undefined : place);
    else if (["Delete", "Backspace"].includes(event.key)) onRemove(place);
    else return;
    event.preventDefault();
  };

  function shape({ corners, state, name }, place) {
    const number = place + 1;
    const control = (label, corner) => ({ role: "button", tabindex: 0, "aria-label": label, onkeydown: keysFor(place, corner) });
    const onblur = () => press.current || setMagnified(undefined);
    const handle = (corner, at) =>
      h("g.corner", { ...control(msg("Corner {number}", { number: at + 1 }), at), onblur }, dot(corner), dot(corner));
    const label = name ? msg("Outline {number}: {name}", { number, name }) : msg("Outline {number}", { number });
    const look = { class: place === chosen ? "chosen" : state, points: points(corners), "aria-pressed": place === chosen };
    return h("g", { key: place }, h("polygon", { ...control(label, -1), ...look }), place === chosen && corners.map(handle));
  }

  function magnifier(corners, corner) {
    const [x, y] = onScreen(corner);
    const side = LENS / ZOOM / svg.current.getScreenCTM().a;
    const [left, top] = inPixels(corner).map((middle) => middle - side / 2);
    const above = y - LENS - CLEAR_OF_THE_FINGER;
    const across = above > 0 ? x - LENS / 2 : x > innerWidth / 2 ? x - LENS - CLEAR_OF_THE_FINGER : x + CLEAR_OF_THE_FINGER;
    const style = { left: `${Math.min(Math.max(across, 0), innerWidth - LENS)}px`, top: `${Math.max(above, 0)}px` };
    const view = { viewBox: `${left} ${top} ${side} ${side}`, width: LENS, height: LENS, style, "aria-hidden": "true" };
    return h("svg.magnifier", view, image(), h("polygon", { points: points(corners) }), dot(corner));
  }

  // The keyboard goes with an outline that has just been added.
  useLayoutEffect(() => {
    if (!svg.current.contains(document.activeElement)) svg.current.querySelector(".chosen")?.focus({ preventScroll: true });
  }, [chosen]);

  const image = () => h("image", { href: address(picture), width, height });
  const corners = outlines[chosen]?.corners;
  const whole = { ref: svg, viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": msg("The photo and its outlines") };
  return h(
    ".drawing",
    { onpointerdown, onpointermove, onpointerup, onpointercancel: onpointerup },
    h("svg.outlined", whole, image(), outlines.map(shape)),
    corners?.[magnified] && magnifier(corners, corners[magnified]),
  );
}
