// Sends photos one after another. It goes on when the page is left, and when a locked phone wakes.

import { query } from "../../api.js";

const AGAIN_MS = 2000;
const MOST_FAILURES = 30;
const queue = [];
let listener, running;

export const unsent = () => queue.length;

/** The listener is given each answer, which may be a fault. */
export const onSent = (notify) => (listener = notify);

export function sendPhotos(lesson, files) {
  queue.push(...files.map((file) => ({ lesson, file, failures: 0 })));
  running ??= sendAll().finally(() => (running = undefined));
}

export const dropUnsent = () => queue.splice(0);

async function sendAll() {
  while (queue.length) {
    const [next] = queue;
    const path = `api/lesson/photo${query({ lesson: next.lesson, name: next.file.name })}`;
    const answer = await fetch(path, { method: "PUT", body: next.file })
      .then((response) => response.json())
      .catch(() => null);
    if (!answer && (document.hidden || (next.failures += 1) < MOST_FAILURES)) {
      await new Promise((resolve) => setTimeout(resolve, AGAIN_MS));
    } else if (queue[0] === next) {
      queue.shift();
      listener?.(answer ?? { fault: `${next.file.name} could not be sent. Check the Wi-Fi, and choose it again.` });
    }
  }
}

window.addEventListener("beforeunload", (event) => unsent() && event.preventDefault());
