// Preact, and the small parts that every page is made of. Strings only ever become text, so no
// name or deck can become markup.

export const { Fragment, render } = preact;
export const { useEffect, useLayoutEffect, useMemo, useRef, useState } = preactHooks;

/**
 * Preact's `h`, with classes after the tag and optional properties:
 * h("p.note", { id: "x" }, "text", [more]), or h(Component, { its: "own" }, "child").
 * @type {Hyperscript}
 */
export const h = (type, ...rest) => {
  const props = rest[0]?.constructor === Object ? rest.shift() : {};
  if (typeof type !== "string") return preact.h(type, props, ...rest);
  const [tag, ...classes] = type.split(".");
  return preact.h(tag || "div", { ...props, class: [...classes, props.class].filter(Boolean).join(" ") || undefined }, ...rest);
};

export const button = (label, onclick, look = "", more = {}) =>
  h("button.button", { type: "button", class: look, onclick, ...more }, label);

/** A button that is disabled until its `action` has settled. */
export function BusyButton({ action, look = "", children = undefined, ...more }) {
  const [busy, setBusy] = useState(false);
  function onclick() {
    setBusy(true);
    action().finally(() => setBusy(false));
  }
  return button(children, onclick, look, { disabled: busy, ...more });
}

/** A name, kept apart so that one in a right-to-left script cannot reorder its sentence. */
export const named = (name) => h("bdi", name);

export const unseen = (text) => h("span.unseen", text);

/** A refusal. It is scrolled to if `reveal`, as it may be a screen away from the button that brought it. */
export function Fault({ text, reveal = false }) {
  const element = useRef(null);
  useLayoutEffect(() => {
    if (text && reveal) element.current.scrollIntoView({ block: "nearest" });
  }, [text]);
  return h("p.fault", { role: "alert", ref: element }, text);
}

/** A value that outlives any one component. Those that `useStore` it are drawn again when it is set. */
export function store(value) {
  const watchers = new Set();
  return {
    watchers,
    get: () => value,
    set(next) {
      value = next;
      for (const watcher of watchers) watcher();
    },
  };
}

export function useStore({ get, watchers }) {
  const [, setCount] = useState(0);
  const value = get();
  useLayoutEffect(() => {
    const redraw = () => setCount((count) => count + 1);
    if (get() !== value) redraw(); // it was set while this was being drawn
    watchers.add(redraw);
    return () => watchers.delete(redraw);
  }, [watchers]);
  return value;
}

/** A reference to what the latest drawing was given, for a timer or a listener that outlasts it. */
export function useLatest(value) {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

/** Listens to something outside the component, for as long as that is shown. */
export function useListener(target, name, listener) {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const listen = (event) => latest.current(event);
    target.addEventListener(name, listen);
    return () => target.removeEventListener(name, listen);
  }, [target, name]);
}
