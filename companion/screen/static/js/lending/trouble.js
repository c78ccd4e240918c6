// Why a device could not be lent, in plain words.

import { Ended } from "./link.js";

export function explain(error, device) {
  if (error instanceof Ended) return error.message;
  switch (error.name) {
    case "NotAllowedError":
    case "SecurityError":
      return `The browser was not allowed to use the ${device}. To allow it, tap the sign beside the address, and look under Permissions or Website Settings. Then try again.`;
    case "NotFoundError":
    case "OverconstrainedError":
      return `This device has no ${device} that the browser can find.`;
    case "NotReadableError":
    case "AbortError":
      return `The ${device} would not start. Close any other app that is using it, and try again.`;
    default:
      return `This browser could not lend the ${device}. Update it, or try another. It said: ${error.message}`;
  }
}
