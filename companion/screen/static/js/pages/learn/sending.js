// Sends photos one after another. It goes on when the page is left, and when a locked phone wakes.

import { query } from "../../api.js";
import { msg } from "../../words.js";
import { known, post, refresh, update } from "./state.js";

const AGAIN_MS = 2000;
const MOST_FAILURES = 30;
const queue = [];
const faults = new Map();
let running;

export const unsent = () => queue.length;

/** Each file that never reached the referee, by name, with the reason. */
export const leftOut = () => [...faults];
export const dismiss = (name) => faults.delete(name) && update();

export async function addPhotos(files) {
  if (!known.get().lesson.id) await post("begin");
  const { lesson, largestPhoto: largest } = known.get();
  if (!lesson?.id) return;
  const tooLarge = msg("It is over {size} MB. Take or scan it at a lower resolution.", { size: largest / 1e6 });
  for (const file of files) {
    faults.delete(file.name);
    if (file.size > largest) faults.set(file.name, tooLarge);
    else queue.push({ lesson: lesson.id, file, failures: 0 });
  }
  location.replace("#learn/photos");
  update();
  running ??= sendAll().finally(() => (running = undefined));
}

export function dropUnsent() {
  queue.splice(0);
  faults.clear();
}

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
      const fault = answer ? answer.fault : msg("It could not be sent. Check the Wi-Fi, and choose it again.");
      if (fault) faults.set(next.file.name, fault);
      refresh();
    }
  }
}

window.addEventListener("beforeunload", (event) => unsent() && event.preventDefault());
