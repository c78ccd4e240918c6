// Form controls that show one field of a draft, and call `change({ field: value })`.

import { h, useState } from "./ui.js";

export const fieldsOf = (draft, change) => ({
  /** Radio buttons that look like tiles. Each option is [value, label, disabled]. */
  tiles: (name, options, look = "") =>
    h(
      ".tiles",
      { class: look },
      options.map(([value, label, disabled]) =>
        h(
          "label.tile",
          { key: value },
          h("input", { type: "radio", name, disabled, checked: draft[name] === value, onchange: () => change({ [name]: value }) }),
          h(".face", label),
        ),
      ),
    ),
  toggle(name, label, about, forced = false) {
    const onchange = ({ target }) => change({ [name]: target.checked });
    const box = h("input", { type: "checkbox", checked: Boolean(forced || draft[name]), disabled: forced, onchange });
    return h("label.toggle", { key: name }, box, h("span", label, h("small", ` ${about}`)));
  },
  number: (name, label, placeholder = "") =>
    h("label.field", { key: name }, label, h(NumberInput, { name, draft, change, placeholder })),
});

/** What is half typed, such as "1.0", stays for as long as it means the value. */
function NumberInput({ name, draft, change, placeholder }) {
  const [typed, setTyped] = useState("");
  const meaning = (text) => (text === "" ? null : Number(text));
  function oninput({ target }) {
    setTyped(target.value);
    change({ [name]: meaning(target.value) });
  }
  const text = meaning(typed) === draft[name] ? typed : String(draft[name] ?? "");
  return h("input", { type: "number", min: 1, inputmode: "numeric", placeholder, value: text, oninput });
}

/** Each option is [value, text]. */
export const select = (label, options, value, onChoice) =>
  h(
    "select",
    { "aria-label": label, onchange: ({ target }) => onChoice(target.value) },
    options.map(([each, text]) => h("option", { value: each, selected: each === value }, text)),
  );
