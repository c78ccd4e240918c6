// The pack that is being learnt, as the referee last described it, and the ways to change it.

import { get, send } from "../../api.js";
import { sheetFault, sheetIsOpen } from "../../sheet.js";
import { store } from "../../ui.js";
import { msg } from "../../words.js";
import { deliver, drop, flush, onTried, outbox } from "./outbox.js";
import { dropUnsent, onSent, sendPhotos } from "./sending.js";
import { entryFor, showUnsent } from "./unsent.js";

const POLL_MS = 700;
const NOTHING_YET = { photos: [], cards: [], categories: [], sets: [], disagreements: [] };

/** Follows the referee until `close`. Its `state` holds the `lesson`, or the deck once that is `saved`. */
export function openDesk() {
  const [state, fault] = [store({}), store("")];
  let timer, closed, lastTry;
  let requests = Promise.resolve(undefined);
  let answers = 0;

  function take({ lesson, ...rest }) {
    if (closed) return;
    closed = Boolean(rest.saved);
    state.set({ lesson: lesson ?? NOTHING_YET, ...rest });
    if (lesson?.fault) desk.complain(lesson.fault);
    clearTimeout(timer);
    if (lesson?.reading) timer = setTimeout(desk.refresh, POLL_MS);
  }

  /** Makes requests one after another. Gives the fault, if there is one. */
  const ask = (request) => (requests = requests.then(request).then(take, (error) => desk.complain(error.message)));

  function post(action) {
    desk.complain("");
    return ask(() => send(`lesson/${action}`, { lesson: desk.lesson.id }));
  }

  function retry() {
    desk.complain("");
    desk.refresh();
  }

  const ownUnsent = () => outbox().filter(({ lesson }) => lesson === desk.lesson.id);

  const desk = {
    state,
    fault,
    chosenSet: store(undefined),
    typed: undefined, // sends what is in the field that is being typed in
    get lesson() {
      return state.get().lesson;
    },

    complain(text) {
      (sheetIsOpen() ? sheetFault : fault.set)(text);
      return text;
    },

    async refresh() {
      const failure = await ask(async function current() {
        const before = answers;
        const answer = await get("lesson");
        return answers === before ? answer : current(); // or it might undo a correction on the screen
      });
      if (failure && !closed) timer = setTimeout(retry, 4 * POLL_MS);
    },

    /** Gives the refusal, if there is one. */
    correct(form, action = "correct") {
      desk.typed?.(); // it came first
      fault.set("");
      desk.complain("");
      const tried = deliver(entryFor(desk.lesson, action, form));
      lastTry = tried;
      tried.then(() => lastTry === tried && (lastTry = undefined));
      return tried;
    },

    /** Sends what is being typed, as a tap on a button need not leave the field. Gives the refusal of what was on its way. */
    finishTyping() {
      desk.typed?.();
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
      return lastTry;
    },

    async addPhotos(files) {
      if (!desk.lesson.id && (await post("begin"))) return;
      history.replaceState(null, "", "#learn/photos");
      sendPhotos(desk.lesson.id, files, state.get().largestPhoto);
    },

    async discard() {
      dropUnsent();
      const dropped = ownUnsent();
      if (!(await post("discard"))) dropped.forEach(drop);
    },

    async save() {
      desk.finishTyping();
      await flush();
      if (ownUnsent().length) showUnsent(desk, msg("Not saved: these come first"));
      else post("save");
    },

    close() {
      closed = true;
      clearTimeout(timer);
      onSent(undefined);
      onTried(undefined);
    },
  };

  onSent(desk.refresh);
  onTried(({ answer, refusal, late }) => {
    if (refusal) return (late && sheetIsOpen()) || desk.complain(refusal);
    answers += 1;
    take(answer);
  });
  desk.refresh();
  return desk;
}
