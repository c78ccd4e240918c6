// Keeps a stream of the table open while the page is in view, whatever happens to the network.

import { request } from "./api.js";
import { store } from "./ui.js";

const SILENCE_MS = 35_000;
const RETRY_MS = 1000;

/** The referee's latest state, with the game's `deck` and the time at which it came. */
export const table = store(undefined);
/** Why the stream is broken, while it is. */
export const trouble = store("");

export function follow() {
  let source, timer, deck;
  const handlers = {
    beat() {},
    deck: (message) => (deck = message),
    state: (message) => table.set({ ...message, deck, receivedAt: performance.now() }),
  };

  function hangUp() {
    source?.close();
    clearTimeout(timer);
  }

  function connect() {
    hangUp();
    if (document.hidden) return;
    source = new EventSource("api/events");
    source.onerror = retry;
    timer = setTimeout(retry, SILENCE_MS);
    for (const [name, handle] of Object.entries(handlers)) {
      source.addEventListener(name, (event) => {
        clearTimeout(timer);
        timer = setTimeout(retry, SILENCE_MS);
        trouble.set("");
        handle(JSON.parse(event.data));
      });
    }
  }

  function retry() {
    hangUp();
    timer = setTimeout(connect, RETRY_MS);
    // A stream never says why it failed, but a plain request does.
    request("level").catch((error) => trouble.set(error.message));
  }

  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  connect();
}
