// From a spreadsheet to a deck: what was understood, corrections, and saving.

import { get, query } from "../api.js";
import { button, fill, h } from "../dom.js";
import { counted, listed } from "../words.js";
import { loadDraft, saveDraft } from "./draft.js";
import { select } from "./fields.js";

const USES = [
  ["high", "Highest wins"], ["low", "Lowest wins"], ["clue", "A clue"], ["name", "Card names"],
  ["set", "Sets"], ["unused", "Leave out"],
];
const LAYOUTS = [["", "Work it out"], ["rows", "A card in each row"], ["columns", "A card in each column"]];
const MARKS = [["", "Work it out"], ["point", "Point: 1.5"], ["comma", "Comma: 1,5"]];

export function uploader(largestUpload, downloadsFor) {
  const status = h("p.lead", { role: "status" });
  const fault = h("p.fault", { role: "alert" });
  const review = h(".stack");
  let contents, choices, columns;
  let asked = 0;

  async function choose({ target }) {
    const [file] = target.files;
    if (!file) return;
    asked += 1;
    fill(review);
    status.textContent = "";
    if (file.size > largestUpload()) {
      fault.textContent = `That file is over ${largestUpload() / 1e6} MB. Save just the cards’ sheet, or save it as CSV.`;
    } else {
      contents = await file.arrayBuffer();
      choices = { name: file.name, uses: [] };
      submit("POST");
    }
    target.value = ""; // so that the same file, once mended, can be chosen again
  }

  async function submit(method) {
    const turn = (asked += 1);
    review.setAttribute("aria-busy", "true");
    status.textContent = "Reading…";
    const path = `sheet${query({ choices: JSON.stringify(choices) })}`;
    const report = await get(path, { method, body: contents }).catch((error) => ({ fault: error.message }));
    if (turn !== asked) return;
    review.removeAttribute("aria-busy");
    fault.textContent = report.fault ?? "";
    status.textContent = summary(report);
    if (report.columns) {
      columns = report.columns;
      fill(review, report.saved ? done(report) : corrections(report));
    }
  }

  function correct(change) {
    Object.assign(choices, change);
    submit("POST");
  }

  function use(at, wanted) {
    const single = ["name", "set"].includes(wanted);
    const kept = (each) => (single && each === wanted ? "" : (each ?? ""));
    correct({ uses: columns.map((_, index) => (index === at ? wanted : kept(choices.uses[index]))) });
  }

  function column({ heading, examples, use: found, why }, at) {
    const title = choices.headings?.[at] ?? heading;
    const rename = ({ target }) =>
      correct({ headings: columns.map((each, index) => (index === at ? target.value : (choices.headings?.[index] ?? each.heading))) });
    const current = found ?? choices.uses[at] ?? "";
    const options = USES.some(([each]) => each === current) ? USES : [[current, found ? "Card details" : "Work it out"], ...USES];
    return h(
      "li",
      h("input", { value: title, placeholder: `Column ${at + 1}`, "aria-label": `Heading of column ${at + 1}`, "data-key": `heading ${at}`, onchange: rename }),
      select(`Use of ${title || `column ${at + 1}`}`, options, current, (wanted) => use(at, wanted), `use ${at}`),
      h("div", h("span.examples", examples.join(" · ")), why && h("small", ` ${why}`)),
    );
  }

  function corrections({ notes = [], sheets, fault: failed }) {
    // Another sheet or layout has other columns, so what was said of these no longer holds.
    const afresh = { uses: [], headings: undefined };
    const setting = (label, name, options, also) =>
      h("label.field", label, select(label, options, choices[name] ?? "", (value) => correct({ [name]: value, ...also })));
    return [
      h("ul.column-list", columns.map(column)),
      noteList(notes),
      h(
        ".row",
        sheets.length > 1 && setting("Sheet", "sheet", [["", "The fullest"], ...sheets.map((name) => [name, name])], afresh),
        setting("Layout", "cardsIn", LAYOUTS, afresh),
        setting("Decimal mark", "decimal", MARKS),
      ),
      !failed && button("Save this deck", () => review.hasAttribute("aria-busy") || submit("PUT"), "big", { "data-key": "save" }),
    ];
  }

  function done({ saved, title, notes }) {
    saveDraft({ ...loadDraft(), deck: saved });
    const actions = downloadsFor({ name: saved, title });
    actions.append(h("a.button.yes", { href: "#", "data-key": "save" }, "Play with it"));
    return [noteList(notes), actions];
  }

  const input = h("input.unseen", { type: "file", onchange: choose });
  return h(
    "section.panel.upload",
    h(
      ".row.apart",
      h("div", h("h2", "Make your own deck"), h("p.dim", "Give each card a row, and each category a column. XLSX, ODS, XLS, CSV, text or JSON.")),
      h("label.button", input, "Choose a spreadsheet"),
    ),
    status,
    fault,
    review,
  );
}

const noteList = (notes) => notes.length > 0 && h("ul.remarks", notes.map((note) => h("li", note)));

function summary({ fault, saved, title, cards, games }) {
  if (fault) return "";
  if (saved) return `${title} is saved, with ${counted(cards, "card")}.`;
  return `${title}: ${counted(cards, "card")}${games.length ? `, for ${listed(games)}` : ""}. Is this right?`;
}
