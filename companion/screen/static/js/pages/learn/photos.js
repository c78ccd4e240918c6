// Taking photos, and what was found in each.

import { icon } from "../../icons.js";
import { button, h, named } from "../../ui.js";
import { cardCount, msg, plural, sentences } from "../../words.js";
import { filePicker } from "../files.js";
import { addCategory } from "./categories.js";
import { outlined } from "./crops.js";
import { once } from "./unsent.js";
import { correct, goTo } from "./fields.js";
import { addPhotos, dismiss, leftOut, unsent } from "./sending.js";

const HOW = sentences(
  msg("Lay up to a dozen cards face up on a table, a finger apart."),
  msg("Photograph them with no flash. Scans and PDFs will do too."),
);

const OPTIONAL = msg("You need not check the cards. The referee says each figure as you play, and asks when it is unsure.");
const NO_FIGURES = msg("No figures were found. Try a closer photo, or add each category yourself and give its figures as you play.");

export function Photos({ lesson: { photos, cards, categories, setAside, pictures }, ready }) {
  const due = photos.filter((photo) => !photo.outlines && !photo.fault && !photo.removed);
  const status = sentences(
    cards.length > 0 && plural("{count} card so far.", "{count} cards so far.", cards.length),
    unsent() && plural("Sending {count} photo…", "Sending {count} photos…", unsent()),
    !unsent() && due.length && plural("Reading {count} photo…", "Reading {count} photos…", due.length),
  );
  const done = photos.length - due.length + (due[0]?.done ?? 0);
  return h(
    ".stack",
    h("p", HOW),
    h(
      ".row.wide",
      filePicker([icon("camera"), msg("Take a photo")], addPhotos, "", { accept: "image/*", capture: "environment" }),
      filePicker(msg("Choose photos"), addPhotos, "plain", { multiple: true }),
    ),
    h("p.lead", { role: "status" }, status),
    ready && h(".panel.row.optional", h("p", OPTIONAL), button(msg("Skip to playing"), once(() => goTo("save")), "yes")),
    !categories.length && setAside.length > 1 && !due.length && h(".panel.row.optional", h("p", NO_FIGURES), addCategory()),
    due.length + unsent() > 0 && h("progress", { "aria-label": msg("Reading the photos"), max: photos.length + unsent(), value: done }),
    h(
      "ul.photos",
      leftOut().map(([name, fault]) => panel(name, name, msg("Left out"), remover(name, () => dismiss(name)), h("p.fault", fault))),
      photos.flatMap((photo, at) => [entry(photo, pictures[photo.id], at + 1), wholeFile(photos, photo)]).reverse(),
    ),
  );
}

const panel = (key, title, text, action, ...more) =>
  h("li.panel", { key }, h(".row.apart", h("b", named(title), h("small.dim", " ", text)), action), more);

/** Its place is taken by the button that undoes it. */
const remover = (name, remove) => button(icon("close"), once(remove), "plain round", { "aria-label": msg("Remove {name}", { name }) });

function removeOrPutBack(photo, name, removed) {
  const act = () => correct({ photo }, removed ? "put_back" : "forget");
  if (!removed) return remover(name, act);
  return button(msg("Put it back"), once(act), "plain", { "aria-label": msg("Put it back: {name}", { name }) });
}

/** The panel of a file of several pages. It is above the last of them, unless the file is still listed itself. */
function wholeFile(photos, photo) {
  const [id, page] = photo.id.split(".");
  const pages = photos.filter((each) => each.id.startsWith(`${id}.`));
  if (!page || pages.at(-1) !== photo || photos.some((each) => each.id === id)) return null;
  const removed = pages.every((each) => each.removed);
  const text = removed ? msg("Removed") : plural("{count} page", "{count} pages", pages.length);
  return panel(id, photo.file, text, removeOrPutBack(id, photo.file, removed));
}

function entry({ id, name, outlines, advice, fault, done, removed }, picture, number) {
  const page = id.split(".")[1];
  const title = !outlines ? name : page ? msg("Page {number}", { number: page }) : msg("Photo {number}", { number });
  // Translators: this completes "Remove {name}" and "Put it back: {name}".
  const action = removeOrPutBack(id, outlines && !page ? msg("photo {number}", { number }) : name, removed);
  if (removed) return panel(id, title, msg("Removed"), action);
  const progress = fault ? msg("Left out") : typeof done === "number" ? msg("Reading…") : msg("Waiting");
  if (!outlines) return panel(id, title, progress, action, h("p.fault", fault));
  const [again, aside] = ["again", "aside"].map((state) => outlines.filter((each) => each.state === state).length);
  const found = [
    cardCount(outlines.length - aside),
    again && plural("{count} seen before", "{count} seen before", again),
    aside && plural("{count} set aside", "{count} set aside", aside),
  ];
  const open = once(() => goTo(`photos/${id}`));
  const shown = outlined(picture, outlines, msg("{photo}, with its cards outlined", { photo: title }), open);
  const mend = button(msg("Change the outlines"), open, "plain", { "aria-label": msg("Change the outlines: {photo}", { photo: title }) });
  return panel(id, title, found.filter(Boolean).join(", "), action, advice.map((text) => h("p.advice", text)), shown, mend);
}
