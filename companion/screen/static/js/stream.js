// Keeps a stream of the table open while the page is in view, whatever happens to the network.

import { request } from "./api.js";

const SILENCE_MS = 35_000;
const RETRY_MS = 1000;

export function follow(handlers, onTrouble) {
  let source, timer;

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
    for (const [name, handle] of Object.entries({ beat() {}, ...handlers })) {
      source.addEventListener(name, (event) => {
        clearTimeout(timer);
        timer = setTimeout(retry, SILENCE_MS);
        onTrouble("");
        handle(JSON.parse(event.data));
      });
    }
  }

  function retry() {
    hangUp();
    timer = setTimeout(connect, RETRY_MS);
    // A stream never says why it failed, but a plain request does.
    request("level").catch((error) => onTrouble(error.message));
  }

  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  connect();
}
