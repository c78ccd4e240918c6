// Keeps a page up with what is stored, whoever changes it, and however long the referee was away.

import { UNREACHABLE, get } from "./api.js";
import { h } from "./dom.js";

const ASK_EVERY_MS = 2000;

/** Calls `load` now, and again whenever any of `topics` ("decks", "games") changes or it has failed. */
export function keepFresh(topics, load) {
  const fault = h("p.fault", { role: "alert" });
  let loaded, timer, closed;
  let queue = Promise.resolve();

  async function catchUp() {
    if (closed || (document.hidden && loaded)) return;
    try {
      const changes = await get("changes");
      const version = JSON.stringify(["run", ...topics].map((topic) => changes[topic]));
      if (version !== loaded && !closed) await load();
      loaded = version;
      fault.textContent = "";
    } catch (error) {
      // The banner says so already, and what was loaded stays in view.
      const text = error.message === UNREACHABLE && loaded ? "" : error.message;
      if (fault.textContent !== text) fault.textContent = text;
    }
  }

  function check() {
    queue = queue.then(catchUp).then(() => {
      clearTimeout(timer);
      if (!closed) timer = setTimeout(check, ASK_EVERY_MS);
    });
    return queue;
  }

  check();
  return { fault, check, close: () => (closed = true) };
}
