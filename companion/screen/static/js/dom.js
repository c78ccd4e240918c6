// Builds elements. Strings only ever become text, so no name or deck can become markup.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked", "selected"]);

function build(element, classes, rest) {
  const given = rest[0]?.constructor === Object ? rest.shift() : {};
  const allClasses = [...classes, given.class].filter(Boolean).join(" ");
  fill(element, rest);
  for (const [name, value] of Object.entries({ ...given, class: allClasses || null })) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (PROPERTIES.has(name)) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/** h("p.note", { id: "x" }, "text", [more]) */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, tag), classes, rest);
}

function drawn(child) {
  if (!preact.isValidElement(child)) return child;
  const holder = document.createElement("div");
  preact.render(child, holder);
  return [...holder.childNodes];
}

/** Replaces the children. The keyboard's focus returns to the element with the same data-key. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0).flatMap(drawn));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
  return element;
}

/** Gives a function that redraws the element, only if its data has changed, and says if it did. */
export function region(element, draw) {
  let drawn;
  return (...data) => {
    const wanted = JSON.stringify(data);
    if (wanted === drawn) return false;
    fill(element, draw(...data));
    drawn = wanted;
    return true;
  };
}

/** A refusal may be a screen away from the button that brought it. */
export function showFault(element, text) {
  element.textContent = text;
  if (text) element.scrollIntoView({ block: "nearest" });
}

export const button = (label, onclick, look = "", more = {}) =>
  h("button.button", { type: "button", class: look, onclick, ...more }, label);

/** A name, kept apart so that one in a right-to-left script cannot reorder its sentence. */
export const named = (name) => h("bdi", name);

export const unseen = (text) => h("span.unseen", text);
