// The corrections that are not in the pack yet, in words, for as long as that is so.

import { closeSheet, openSheet } from "../../sheet.js";
import { settle } from "../../taps.js";
import { button, h, useEffect, useStore } from "../../ui.js";
import { msg, plural, sentences } from "../../words.js";
import { known, update } from "./state.js";
import { drop, isHeldUp, outbox, trouble, tryAgain } from "./outbox.js";

const VALUES = { set_title: "title", set_name: "name", set_figure: "figure", set_clue: "text", put_in_set: "set" };
const valueIn = (form) => VALUES[form.do] ?? ["label", "unit", "wins", "name", "points"].find((field) => field in form);

/** What a correction is about, whatever it says. */
const targetOf = (action, form) => JSON.stringify([action, { ...form, [valueIn(form)]: null }]);

export const entryFor = (action, form) =>
  ({ lesson: known.get().lesson.id, action, form, target: targetOf(action, form), text: described(known.get().lesson, action, form) });

export const ownUnsent = ({ id }) => outbox().filter(({ lesson }) => lesson === id);

function described({ cards, setAside, categories, removedCategories }, action, form) {
  if (form.do === "set_outline") return !form.now ? msg("Remove an outline") : form.was ? msg("Move an outline") : msg("Add an outline");
  if (form.do === "add_category") return msg("Add the category “{label}”", form);
  if (form.photo) return action === "forget" ? msg("Remove a photo") : msg("Put back a photo");
  const names = new Map([...cards, ...setAside, ...categories, ...removedCategories].map((each) => [each.key, each.name || each.label]));
  const name = form.do === "change_set" ? form.set : names.get(form.card ?? form.category ?? form.key) || msg("a card");
  const value = form.figure === "unread" ? msg("unread") : String(form[valueIn(form)]);
  const texts = {
    title: msg("title: “{value}”", { value }),
    name: msg("{name}, name: “{value}”", { name, value }),
    set: msg("{name}, set: “{value}”", { name, value }),
    label: msg("{name}, label: “{value}”", { name, value }),
    unit: msg("{name}, unit: “{value}”", { name, value }),
    points: msg("{name}, points: “{value}”", { name, value }),
    wins: value === "high" ? msg("{name}, wins: “high”", { name }) : msg("{name}, wins: “low”", { name }),
    confirm: msg("{name}: all are right", { name }),
    remove: msg("Remove {name}", { name }),
    restore: msg("Put back {name}", { name }),
  };
  const category = form.label ?? names.get(form.category);
  return texts[valueIn(form) ?? form.do] ?? msg("{name}, {category}: “{value}”", { name, category, value });
}

/** Gives what was last typed for the same thing as `form`, if it is not in the pack yet. */
export function unsentFor(form) {
  const found = ownUnsent(known.get().lesson).findLast((each) => each.target === targetOf("correct", form));
  return found && { value: found.form.figure === "unread" ? "" : found.form[valueIn(form)], refusal: found.refusal };
}

/** For a button whose place another takes, which the second half of a double tap must not press. */
export const once = (action) => () => {
  settle();
  action();
};

export const showUnsent = (title = msg("Not in the pack yet")) => openSheet(title, h(UnsentList), () => update({ fault: "" }));

export function UnsentCount() {
  const [waiting, refused] = [outbox().filter(isHeldUp).length, outbox().filter(({ refusal }) => refusal).length];
  const blanks = { refused };
  const label =
    !refused ? plural("{count} correction not sent yet", "{count} corrections not sent yet", waiting)
    : !waiting ? plural("{count} correction refused", "{count} corrections refused", refused)
    : plural("{count} correction not sent yet, {refused} refused", "{count} corrections not sent yet, {refused} refused", waiting, blanks);
  return h(".unsent-count", { role: "status" }, waiting + refused > 0 && button(label, () => showUnsent(), "plain"));
}

function UnsentList() {
  useStore(known);
  useEffect(() => void (outbox().length || closeSheet()));
  const waiting = sentences(trouble ?? msg("It is on its way."), msg("It is kept here, and sent again."));
  function row(entry) {
    const choice = (label, act) => button(label, once(() => act(entry)), "plain");
    const choices = entry.refusal && h(".row", choice(msg("Try again"), tryAgain), choice(msg("Drop it"), drop));
    return h("li", { key: entry.id }, h("b", entry.text), h("p", entry.refusal ?? waiting), choices);
  }
  return h("ul.unsent", outbox().map(row));
}
