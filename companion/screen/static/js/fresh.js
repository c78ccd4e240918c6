// Keeps a page up with what is stored, whoever changes it, and however long the referee was away.

import { Unreachable, get } from "./api.js";
import { toastError } from "./toast.js";
import { useLatest, useLayoutEffect, useMemo, useState } from "./ui.js";

const ASK_EVERY_MS = 2000;

/**
 * Gives the `data` that `load` gave, which is undefined at first. It is loaded again whenever any of
 * `topics` ("decks", "games") changes or it has failed. It looks for a change at once
 * at `check()`, and whenever `cue` changes. `reload()` loads it regardless.
 */
export function useFresh(topics, load, cue = undefined) {
  const [data, setData] = useState(undefined);
  const [fault, setFault] = useState("");
  const latest = useLatest(load);
  const { check, reload, close } = useMemo(() => watch(topics, async () => setData(await latest.current()), setFault), []);
  useLayoutEffect(() => void check(), [cue]);
  useLayoutEffect(() => close, []);
  return { data, fault, check, reload };
}

/** Gives the referee's answer to one request, once it has come. It asks again whenever `cue` changes. */
export function useAnswer(path, cue = undefined) {
  const [answer, setAnswer] = useState(undefined);
  useLayoutEffect(() => void get(path).then(setAnswer, toastError), [path, cue]);
  return answer;
}

function watch(topics, load, setFault) {
  let loaded, timer, closed;
  let queue = Promise.resolve();

  async function catchUp() {
    if (closed || (document.hidden && loaded)) return;
    try {
      const changes = await get("changes");
      const version = JSON.stringify(["run", ...topics].map((topic) => changes[topic]));
      if (version !== loaded && !closed) await load();
      loaded = version;
      setFault("");
    } catch (error) {
      // The banner says so already, and what was loaded stays in view.
      setFault(error instanceof Unreachable && loaded ? "" : error.message);
    }
  }

  function check() {
    queue = queue.then(catchUp).then(() => {
      clearTimeout(timer);
      if (!closed) timer = setTimeout(check, ASK_EVERY_MS);
    });
    return queue;
  }

  function reload() {
    queue = queue.then(() => void (loaded &&= "stale"));
    return check();
  }

  return { check, reload, close: () => void (closed = true) };
}
