// From a spreadsheet to a deck: what was understood, corrections, and saving.

import { get, query } from "../api.js";
import { select } from "../fields.js";
import { closeSheet, openSheet } from "../sheet.js";
import { button, h, useLatest, useLayoutEffect, useRef, useState } from "../ui.js";
import { listed, msg, plural, sentences } from "../words.js";
import { Columns } from "./columns.js";
import { filePicker } from "./files.js";
import { remarks } from "./shelving.js";

const LAYOUTS = [["", msg("Work it out")], ["rows", msg("A card in each row")], ["columns", msg("A card in each column")]];
const MARKS = [["", msg("Work it out")], ["point", msg("Point: 1.5")], ["comma", msg("Comma: 1,5")]];
// Another sheet or layout has other columns, so what was said of these no longer holds.
const OTHER_COLUMNS = { uses: [], headings: undefined };

/** `actionsFor` is given the deck once it is saved. */
export function Uploader({ largestUpload, actionsFor, onSaved }) {
  const [choices, setChoices] = useState(undefined);
  const [answer, setAnswer] = useState(undefined);
  const [report, setReport] = useState(undefined); // the last answer that had columns, which a lost connection leaves in view
  const [busy, setBusy] = useState(false);
  const sheet = useRef({ contents: undefined, asked: undefined, turn: 0, saving: false }).current;
  const [latest, status, fault, outcome] = [useLatest(choices), useRef(null), useRef(null), useRef(null)];

  useLayoutEffect(() => {
    if (answer?.fault) fault.current.scrollIntoView({ block: "nearest" }); // at each press, even if it is the same one
    if (!answer?.saved) return;
    onSaved();
    status.current.scrollIntoView({ block: "center" });
    outcome.current.querySelector("a").focus({ preventScroll: true });
  }, [answer]);

  async function choose([file]) {
    sheet.turn += 1;
    setReport(undefined);
    const tooLarge = msg("That file is over {size} MB. Save just the cards’ sheet, or save it as CSV.", { size: largestUpload / 1e6 });
    if (file.size > largestUpload) return setAnswer({ fault: tooLarge });
    setAnswer({ reading: true });
    sheet.contents = await file.arrayBuffer();
    submit("POST", { name: file.name, uses: [] });
  }

  /** Gives the answer, unless a later one is on its way. */
  async function submit(method, asked = latest.current, more = {}) {
    const { turn } = Object.assign(sheet, { asked, turn: sheet.turn + 1 });
    setChoices(asked);
    setBusy(true);
    const path = `sheet${query({ choices: JSON.stringify({ ...asked, ...more }) })}`;
    const read = await get(path, { method, body: sheet.contents }).catch((error) => ({ fault: error.message }));
    if (turn !== sheet.turn) return undefined;
    setBusy(false);
    setAnswer(read);
    if (read.columns) setReport(read.saved ? undefined : { ...read, asked });
    return read;
  }

  /** It is read once more: a heading may just have been typed, or another device may have saved it. */
  async function save() {
    if (sheet.saving) return;
    sheet.saving = true;
    const read = await submit("POST");
    const saveOver = (replace) => submit("PUT", latest.current, { replace });
    if (read?.over) askAboutReplacing(read, saveOver);
    else if (read && !read.fault) await saveOver("");
    sheet.saving = false;
  }

  const onTyping = (change) => setChoices({ ...choices, ...change });
  const onTyped = () => choices !== sheet.asked && submit("POST");
  const onChoice = (change) => submit("POST", { ...choices, ...change });
  const saved = answer?.saved && { name: answer.saved, title: answer.title, games: answer.suits };
  const about = msg("Give each card a row, and each category a column. XLSX, ODS, XLS, CSV, text or JSON.");
  return h(
    "section.panel.upload",
    h(".row.apart", h("div", h("h2", msg("Make your own deck")), h("p.dim", about)), filePicker(msg("Choose a spreadsheet"), choose)),
    h("p.lead", { role: "status", ref: status }, answer && summary(answer)),
    h("p.fault", { role: "alert", ref: fault }, answer?.fault),
    report && h(Review, { report, choices, busy, onTyping, onTyped, onChoice, save }),
    h(".stack", { ref: outcome }, saved && [remarks(answer.notes), actionsFor(saved)]),
  );
}

function Review({ report, choices, busy, onTyping, onTyped, onChoice, save }) {
  const { over, kept = [], notes = [], sheets, encodings = [], afresh } = report;
  const title = choices.title ?? (over?.edition ? over.title : report.title) ?? "";
  const oninput = ({ target }) => onTyping({ title: target.value });
  const sheetNames = [["", msg("The fullest")], ...sheets.map((name) => [name, name])];
  const setting = (label, name, options, also = {}) =>
    h("label.field", label, select(label, options, report[name] ?? "", (value) => onChoice({ [name]: value, ...also })));
  return h(
    ".stack",
    { "aria-busy": busy || undefined },
    h(
      ".stack",
      over?.edition && [h("h3", msg("What would change in {title}", { title: over.title })), remarks(over.changes)],
      kept.length > 0 && [h("h3", msg("Your saved corrections")), remarks(kept)],
      (kept.length > 0 || afresh) && h(".row", button(msg("Start afresh"), () => onChoice({ afresh: true, ...OTHER_COLUMNS }), "plain")),
    ),
    h("label.field", msg("Name of the deck"), h("input", { value: title, oninput, onchange: onTyped })),
    h(Columns, { report, choices, onTyping, onTyped, onChoice }),
    h(
      ".stack",
      remarks(notes),
      encodings.length > 0 && setting(msg("Letters"), "encoding", encodings, { headings: undefined }),
      h(
        ".row.settings",
        sheets.length > 1 && setting(msg("Sheet"), "sheet", sheetNames, OTHER_COLUMNS),
        setting(msg("Layout"), "cardsIn", LAYOUTS, OTHER_COLUMNS),
        setting(msg("Decimal mark"), "decimal", MARKS),
      ),
    ),
    // The field keeps the focus, or its own reading could move the button from under the finger.
    button(msg("Save this deck"), save, "big", { onmousedown: (event) => event.preventDefault() }),
  );
}

function askAboutReplacing({ over, newTitle }, saveOver) {
  const choice = (replace) => () => {
    closeSheet();
    saveOver(replace);
  };
  const comesBack = over.removed && msg("It comes back from Removed decks.");
  const replacing = over.edition
    ? sentences(comesBack, msg("Its printed cards still work, and you can go back to the earlier edition."))
    : plural(
        "That one, with {count} card, is another deck. It moves to Removed decks, and its printed cards will not work with this one.",
        "That one, with {count} cards, is another deck. It moves to Removed decks, and its printed cards will not work with this one.",
        over.cards,
      );
  openSheet(msg("Replace {title}?", { title: over.title }), [
    remarks(over.changes),
    h("p", h("b", msg("Replace:"), " "), replacing),
    h("p", h("b", msg("Keep both:"), " "), msg("This one is saved as {title}, and needs cards of its own.", { title: newTitle })),
    h(".row", button(msg("Keep both"), choice(""), "plain"), button(msg("Replace"), choice(over.name))),
  ]);
}

function summary({ reading, fault, saved, title, cards, games }) {
  if (fault) return "";
  if (reading) return msg("Reading…");
  const blanks = { title, games: listed(games) };
  if (saved) return plural("{title} is saved, with {count} card.", "{title} is saved, with {count} cards.", cards, blanks);
  if (!games.length) return plural("{title}: {count} card. Is this right?", "{title}: {count} cards. Is this right?", cards, blanks);
  return plural("{title}: {count} card, for {games}. Is this right?", "{title}: {count} cards, for {games}. Is this right?", cards, blanks);
}
