// The pack that is being learnt, as the referee last described it, for as long as its page is open.

import { get, send } from "../../api.js";
import { sheetFault, sheetIsOpen } from "../../sheet.js";
import { store } from "../../ui.js";

const POLL_MS = 700;
const NOTHING_YET = { photos: [], cards: [], categories: [], sets: [], setAside: [], doubts: [] };
let timer, following;
let requests = Promise.resolve(undefined);
let answers = 0;

/** Holds the `lesson`, the `fault`, the `chosenSet`, and the deck once it is `saved`. It is also set when what is unsent changes. */
export const known = store({});
export const update = (change = {}) => known.set({ ...known.get(), ...change });

export function follow(isOpen) {
  following = isOpen;
  clearTimeout(timer);
  known.set({});
  refresh();
}

export function complain(fault) {
  if (following) sheetIsOpen() ? sheetFault(fault) : update({ fault });
  return fault;
}

export function take({ lesson, ...rest }) {
  answers += 1;
  if (!following) return;
  following = !rest.saved;
  update({ lesson: lesson ?? NOTHING_YET, ...rest });
  if (lesson?.fault) complain(lesson.fault);
  clearTimeout(timer);
  if (lesson?.reading) timer = setTimeout(refresh, POLL_MS);
}

/** Makes requests one after another. Gives the fault, if there is one. */
const ask = (request) => (requests = requests.then(request).then(take, (error) => complain(error.message)));

export function post(action, lesson = undefined) {
  complain("");
  return ask(() => send(`lesson/${action}`, { lesson: lesson?.id }));
}

async function current() {
  const before = answers;
  const answer = await get("lesson");
  return answers === before ? answer : current(); // or it might undo a correction on the screen
}

export async function refresh() {
  if (!following || !(await ask(current))) return;
  timer = setTimeout(() => {
    complain("");
    refresh();
  }, 4 * POLL_MS);
}
