// Renaming and removing a deck, and going back to an earlier edition.

import { get, query, send } from "../api.js";
import { button, h } from "../dom.js";
import { closeSheet, openSheet, sheetFault } from "../sheet.js";
import { confirm } from "../starting.js";
import { toast, toastError } from "../toast.js";
import { counted } from "../words.js";

export const remarks = (notes) => notes.length > 0 && h("ul.remarks", notes.map((note) => h("li", note)));

/** `changed` is given the deck's name as it was, and as it is now. */
export function careButtons(deck, changed) {
  if (!deck.own) return [];
  const { name, title } = deck;

  async function change(action, form, news) {
    const now = await send(`deck/${action}`, { deck: name, ...form });
    closeSheet();
    toast(news);
    changed(name, now.name);
  }

  function rename() {
    const input = h("input", { value: title, "data-focus": true });
    function onsubmit(event) {
      event.preventDefault();
      change("rename", { title: input.value }, "Renamed. Its printed cards still work.").catch((error) => sheetFault(error.message));
    }
    const buttons = h(".row", button("Cancel", closeSheet, "plain"), h("button.button", "Rename"));
    openSheet(`Rename ${title}`, h("form.stack", { onsubmit }, h("label.field", "New name", input), buttons));
    input.select();
  }

  function remove() {
    const about = h("p.lead", "Its saved games stay. You can bring it back from Removed decks, and its printed cards will work again.");
    confirm(`Remove ${title}?`, about, "Remove", () => change("remove", {}, `${title} is removed.`));
  }

  function edition({ number, cards, changes }) {
    const about = [remarks(changes), h("p", "The present edition is kept, so you can return to it.")];
    const goBack = () => change("revert", { edition: number }, `${title} is back to edition ${number}.`);
    return h(
      "section.stack",
      h("h3", `Edition ${number}: ${counted(cards, "card")}`),
      remarks(changes.length ? changes : ["No card, figure or category differs."]),
      button(`Go back to edition ${number}`, () => confirm(`Go back to edition ${number}?`, about, "Go back", goBack), "plain"),
    );
  }

  async function editions() {
    const { editions: found } = await get(`deck/editions${query({ deck: name })}`);
    const about = found.length ? "What would change, newest edition first." : "None of them can be played.";
    openSheet(`Earlier editions of ${title}`, [h("p", about), found.map(edition)]);
  }

  const control = (label, onclick) => button(label, onclick, "plain", { "aria-label": `${label}: ${title}`, "data-key": `${label} ${name}` });
  return h(".row", control("Rename", rename), deck.hasEditions && control("Earlier editions", () => editions().catch(toastError)), control("Remove", remove));
}

export function removedDecks(removed, changed) {
  const bringBack = ({ name, title }) =>
    send("deck/restore", { deck: name }).then(() => {
      toast(`${title} is back.`);
      changed();
    }, toastError);
  return removed.map((deck) => h("li", h("b", deck.title), button("Bring back", () => bringBack(deck), "plain", { "aria-label": `Bring back: ${deck.title}` })));
}
