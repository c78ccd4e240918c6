// What a page remembers of its loans, if the browser lets it.

import { msg } from "../words.js";

function shelf(storage) {
  const unstored = new Map();
  return {
    get(name) {
      try {
        return storage().getItem(`lending ${name}`) ?? undefined;
      } catch {
        return unstored.get(name) ?? undefined;
      }
    },
    set(name, value) {
      try {
        if (value) storage().setItem(`lending ${name}`, value);
        else storage().removeItem(`lending ${name}`);
      } catch {
        unstored.set(name, value);
      }
    },
  };
}

export const kept = shelf(() => sessionStorage);
const lasting = shelf(() => localStorage);

// Translators: what the referee calls a device that has not been given a name.
const KINDS = { iPhone: msg("the iPhone"), iPad: msg("the iPad"), Mobile: msg("the phone"), Android: msg("the tablet") };

export const usualName = Object.entries(KINDS).find(([sign]) => navigator.userAgent.includes(sign))?.[1] ?? msg("the browser");
export const givenName = () => lasting.get("name") ?? "";
export const lenderName = () => givenName() || usualName;
export const rename = (name) => lasting.set("name", name.trim());
