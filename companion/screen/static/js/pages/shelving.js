// Renaming and removing a deck, and going back to an earlier edition.

import { get, query, send } from "../api.js";
import { closeSheet, dialog, openSheet, sheetError } from "../sheet.js";
import { confirm } from "../starting.js";
import { toast, toastError } from "../toast.js";
import { button, h } from "../ui.js";
import { msg, plural } from "../words.js";
import { loadDraft, saveDraft } from "./draft.js";

export const remarks = (notes) => notes.length > 0 && h("ul.remarks", notes.map((note) => h("li", note)));

const control = (label, onclick, about) => button(label, onclick, "plain", { "aria-label": about });

export function careButtons({ name, title, hasEditions }, changed) {
  async function change(action, form, news) {
    const now = await send(`deck/${action}`, { deck: name, ...form });
    if (loadDraft().deck === name) saveDraft({ ...loadDraft(), deck: now.name });
    closeSheet();
    toast(news);
    changed();
  }

  function rename() {
    function onsubmit(event) {
      event.preventDefault();
      change("rename", { title: dialog.querySelector("input").value }, msg("Renamed. Its printed cards still work.")).catch(sheetError);
    }
    const field = h("label.field", msg("New name"), h("input", { defaultValue: title, "data-focus": true }));
    const buttons = h(".row", button(msg("Cancel"), closeSheet, "plain"), h("button.button", msg("Rename")));
    openSheet(msg("Rename {title}", { title }), h("form.stack", { onsubmit }, field, buttons));
    dialog.querySelector("input").select();
  }

  function remove() {
    const about = msg("Its saved games stay. You can bring it back from Removed decks, and its printed cards will work again.");
    const removed = () => change("remove", {}, msg("{title} is removed.", { title }));
    confirm(msg("Remove {title}?", { title }), h("p.lead", about), msg("Remove"), removed);
  }

  function edition({ number, cards, changes }) {
    const about = [remarks(changes), h("p", msg("The present edition is kept, so you can return to it."))];
    const goBack = () => change("revert", { edition: number }, msg("{title} is back to edition {number}.", { title, number }));
    const ask = () => confirm(msg("Go back to edition {number}?", { number }), about, msg("Go back"), goBack);
    return h(
      "section.stack",
      h("h3", plural("Edition {number}: {count} card", "Edition {number}: {count} cards", cards, { number })),
      remarks(changes.length ? changes : [msg("No card, figure or category differs.")]),
      button(msg("Go back to edition {number}", { number }), ask, "plain"),
    );
  }

  async function showEditions() {
    const { editions } = await get(`deck/editions${query({ deck: name })}`);
    const about = editions.length ? msg("What would change, newest edition first.") : msg("None of them can be played.");
    openSheet(msg("Earlier editions of {title}", { title }), [h("p", about), editions.map(edition)]);
  }

  return h(
    ".row",
    control(msg("Rename"), rename, msg("Rename: {title}", { title })),
    hasEditions && control(msg("Earlier editions"), () => showEditions().catch(toastError), msg("Earlier editions: {title}", { title })),
    control(msg("Remove"), remove, msg("Remove: {title}", { title })),
  );
}

export function removedDecks(removed, changed) {
  function row({ name, title }) {
    const tell = () => toast(msg("{title} is back.", { title }));
    const bringBack = () => send("deck/restore", { deck: name }).then(tell).then(changed, toastError);
    return h("li", { key: name }, h("b", title), control(msg("Bring back"), bringBack, msg("Bring back: {title}", { title })));
  }
  const list = h("ul.games-list", removed.map(row));
  return h("details.panel.put-away", { hidden: !removed.length }, h("summary", msg("Removed decks")), list);
}
