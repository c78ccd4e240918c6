// Form controls that read and write one field of a draft.

import { h } from "../dom.js";

export function fieldsOf(draft, changed) {
  const set = (name, value, redraw = true) => {
    draft[name] = value;
    changed(redraw);
  };
  return {
    /** Radio buttons that look like tiles. Each option is [value, label, disabled]. */
    tiles: (name, options, look = "") =>
      h(
        ".tiles",
        { class: look },
        options.map(([value, label, disabled]) =>
          h(
            "label.tile",
            h("input", { type: "radio", name, disabled, checked: draft[name] === value, "data-key": `${name} ${value}`, onchange: () => set(name, value) }),
            h(".face", label),
          ),
        ),
      ),
    toggle: (name, label, about) =>
      h(
        "label.toggle",
        h("input", { type: "checkbox", checked: draft[name], "data-key": name, onchange: ({ target }) => set(name, target.checked) }),
        h("span", label, h("small", ` ${about}`)),
      ),
    number: (name, label, placeholder = "") =>
      h(
        "label.field",
        label,
        h("input", {
          type: "number", min: 1, inputmode: "numeric", placeholder, value: draft[name] ?? "", "data-key": name,
          oninput: ({ target }) => set(name, target.value === "" ? null : Number(target.value), false),
        }),
      ),
  };
}

export const select = (label, options, value, onChoice, key = label) =>
  h(
    "select",
    { "aria-label": label, "data-key": key, onchange: ({ target }) => onChoice(target.value) },
    options.map(([each, text]) => h("option", { value: each, selected: each === value }, text)),
  );
