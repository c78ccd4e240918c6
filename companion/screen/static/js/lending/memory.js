// What a page remembers of its loans, if the browser lets it.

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

const KINDS = [
  [/iPhone/, "the iPhone"],
  [/iPad/, "the iPad"],
  [/Mobile/, "the phone"],
  [/Android/, "the tablet"],
  [/./, "the browser"],
];

export const usualName = KINDS.find(([sign]) => sign.test(navigator.userAgent))[1];
export const givenName = () => lasting.get("name") ?? "";
export const lenderName = () => givenName() || usualName;
export const rename = (name) => lasting.set("name", name.trim());
