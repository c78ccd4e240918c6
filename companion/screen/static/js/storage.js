// What the browser keeps for the page. If it blocks storage, things last until a reload.

function shelf(storage) {
  const unstored = new Map();
  return {
    get(name) {
      try {
        return storage().getItem(name) ?? undefined;
      } catch {
        return unstored.get(name) ?? undefined;
      }
    },
    set(name, value) {
      try {
        if (value) storage().setItem(name, value);
        else storage().removeItem(name);
      } catch {
        unstored.set(name, value);
      }
    },
  };
}

export const forThisTab = shelf(() => sessionStorage);
export const lasting = shelf(() => localStorage);

const randomKey = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The key by which the referee knows which buzz and which hand are this browser's. It outlasts scanning the join code again. */
export const PAGE = lasting.get("page") ?? randomKey();
lasting.set("page", PAGE);
