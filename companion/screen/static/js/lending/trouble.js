// Why a device could not be lent, in plain words.

import { msg, sentences } from "../words.js";
import { Ended } from "./link.js";

const FORBIDDEN = {
  camera: msg("The browser was not allowed to use the camera."),
  microphone: msg("The browser was not allowed to use the microphone."),
  speaker: msg("The browser was not allowed to use the speaker."),
};
const ALLOWING = msg("To allow it, tap the sign beside the address, and look under Permissions or Website Settings. Then try again.");
const ABSENT = {
  camera: msg("This device has no camera that the browser can find."),
  microphone: msg("This device has no microphone that the browser can find."),
  speaker: msg("This device has no speaker that the browser can find."),
};
const BUSY = {
  camera: msg("The camera would not start. Close any other app that is using it, and try again."),
  microphone: msg("The microphone would not start. Close any other app that is using it, and try again."),
  speaker: msg("The speaker would not start. Close any other app that is using it, and try again."),
};

export function explain(error, device) {
  const { name, message } = error;
  if (error instanceof Ended) return message;
  if (["NotAllowedError", "SecurityError"].includes(name)) return sentences(FORBIDDEN[device], ALLOWING);
  if (["NotFoundError", "OverconstrainedError"].includes(name)) return ABSENT[device];
  if (["NotReadableError", "AbortError"].includes(name)) return BUSY[device];
  return {
    camera: msg("This browser could not lend the camera. Update it, or try another. It said: {message}", { message }),
    microphone: msg("This browser could not lend the microphone. Update it, or try another. It said: {message}", { message }),
    speaker: msg("This browser could not lend the speaker. Update it, or try another. It said: {message}", { message }),
  }[device];
}
