// Corrections that the referee has not taken yet. The browser stores them, and they go in order.

import { Unreachable } from "../../api.js";
import { sheetIsOpen } from "../../sheet.js";
import { complain, take, update } from "./state.js";

const STORED_AS = "unsent correction ";
const AGAIN_MS = 2000;
const SLOW_MS = 1500;
const SILENCE_MS = 15000;
const REFUSALS = [400, 413];
const unstored = new Map(); // where the browser stores nothing
const awaited = new Map();
let running = Promise.resolve();
let timer;

/** Why they are waiting, if the last try failed. */
export let trouble;

function stored() {
  try {
    return Object.keys(localStorage).flatMap((name) => (name.startsWith(STORED_AS) && JSON.parse(localStorage.getItem(name))) || []);
  } catch {
    return [];
  }
}

function keep(entry) {
  drop(entry);
  try {
    localStorage.setItem(STORED_AS + entry.id, JSON.stringify(entry)); // an item each, as tabs share them
  } catch {
    unstored.set(entry.id, entry);
  }
}

export function drop({ id }) {
  if (!unstored.delete(id) && stored().length) localStorage.removeItem(STORED_AS + id);
  update();
}

export const outbox = () => [...stored(), ...unstored.values()].sort((a, b) => a.at - b.at);

export const isHeldUp = ({ refusal, at }) => !refusal && (trouble || Date.now() - at >= SLOW_MS);

/** `entry` has a lesson, action, form and target. Gives its refusal, or nothing if it is taken or must wait. */
export function deliver(entry) {
  const at = Math.max(Date.now(), ...outbox().map((each) => each.at + 1));
  const id = `${at}-${Math.random().toString(36).slice(2)}`;
  keep({ ...entry, id, at });
  flush();
  setTimeout(update, SLOW_MS + 50);
  return new Promise((resolve) => (trouble ? resolve() : awaited.set(id, resolve)));
}

export function tryAgain(entry) {
  keep({ ...entry, refusal: undefined });
  flush();
}

export const flush = () => (running = running.then(sendAll).catch(reportError));

async function sendAll() {
  clearTimeout(timer);
  for (let next; (next = outbox().find(({ refusal }) => !refusal)); ) {
    const { status, answer } = await posted(next);
    const refusal = REFUSALS.includes(status) ? answer.fault : undefined;
    trouble = status === 200 || refusal ? undefined : (answer?.fault ?? new Unreachable().message);
    if (trouble) {
      timer = setTimeout(flush, AGAIN_MS);
      break;
    }
    const isMended = (each) => each.refusal && each.lesson === next.lesson && each.target === next.target && each.at < next.at;
    outbox().filter(isMended).forEach(drop);
    if (refusal) keep({ ...next, refusal });
    else drop(next);
    awaited.get(next.id)?.(refusal);
    const late = !awaited.delete(next.id);
    if (!refusal) take(answer);
    else if (!late || !sheetIsOpen()) complain(refusal);
  }
  awaited.forEach((resolve) => resolve()); // they must wait, or another tab has sent them
  awaited.clear();
  update();
}

/** With its id, by which the referee knows one whose answer was lost. */
async function posted({ id, lesson, action, form }) {
  try {
    const response = await fetch(`api/lesson/${action}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...form, lesson, id }),
      signal: AbortSignal.timeout?.(SILENCE_MS),
    });
    return { status: response.status, answer: await response.json() };
  } catch {
    return {};
  }
}

window.addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());
flush();
