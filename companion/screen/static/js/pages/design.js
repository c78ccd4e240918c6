// Designing a deck's cards, with a proof that follows every choice.

import { get, post, query, send } from "../api.js";
import { fieldsOf, select } from "../fields.js";
import { toast, toastError } from "../toast.js";
import { button, h, useLayoutEffect, useState } from "../ui.js";
import { msg, msg_in } from "../words.js";
import { PAPERS, SlowButton, USUAL_PAPER, download, filePicker } from "./files.js";
import { notesOf, useProof } from "./proofs.js";

const STYLES = [["picture", msg("Picture")], ["low-ink", msg("Low ink")], ["large-code", msg("Large code")]];
const BACKS = [["diamonds", msg("Diamonds")], ["dots", msg("Dots")], ["stripes", msg("Stripes")], ["plain", msg("Plain")]];
const SIZES = { standard: msg_in("card size", "Standard"), poker: msg_in("card size", "Poker"), bridge: msg_in("card size", "Bridge") };
const unsaved = new Map(); // by deck, so that a look at another page loses nothing

const choicesOf = ({ design, sets }) => ({ design, sets });
const panel = (title, ...parts) => h("fieldset.panel", h("legend", title), parts);
const allDecks = () => h("a.button.plain", { href: "#decks" }, msg("All decks"));
const field = (label, value, onValue, more) =>
  h("label.field", { class: !more.type && "wide" }, label, h("input", { ...more, value, oninput: ({ target }) => onValue(target.value) }));
const colourField = (label, value, onValue) => field(label, value, onValue, { type: "color" });

export function DesignPage({ name }) {
  const [deck, setDeck] = useState(undefined);
  const [fault, setFault] = useState("");
  useLayoutEffect(() => void get(`design${query({ deck: name })}`).then(setDeck, (error) => setFault(error.message)), []);
  return h(
    ".page.design",
    deck && h(Editor, { deck, onDeck: (now) => setDeck({ ...deck, ...now }) }),
    fault && h("header.stack", h("h1", msg("Design cards")), h("p.fault", fault), h(".row", allDecks())),
  );
}

function Editor({ deck, onDeck }) {
  const { name, own, cards } = deck;
  const [choices, setChoices] = useState(unsaved.get(name) ?? choicesOf(deck));
  const [printing, setPrinting] = useState({ paper: USUAL_PAPER, bleed: false, noBacks: false });
  const [turnedTo, turnTo] = useState(0);
  const [pictureChanges, countPictureChanges] = useState(0);
  const { design, sets } = choices;
  const at = Math.min(turnedTo, cards.length - 1);
  const [card, form] = [cards[at], { deck: name, ...choices }];
  const [face, faceNotes] = useProof(deck, { ...form, card: card.id }, msg("The face of {card}", { card: card.name }));
  const [back, backNotes] = useProof(deck, form, msg("The back"));
  const differs = JSON.stringify(choices) !== JSON.stringify(choicesOf(deck));
  useLayoutEffect(() => void (differs ? unsaved.set(name, choices) : unsaved.delete(name)), [choices, differs]);

  const redesign = (change) => setChoices((now) => ({ ...now, design: { ...now.design, ...change } }));
  const recolour = (set) => (colour) => setChoices({ design, sets: sets.map((each) => (each === set ? { ...set, colour } : each)) });

  /** Of a card, or with no id, of the back. */
  async function changePicture(method, id, credit, body = undefined) {
    const size = deck.largestPicture / 1e6;
    if (body?.size > deck.largestPicture) return toast(msg("That picture is over {size} MB. Save a smaller copy.", { size }));
    onDeck(await get(`design/picture${query({ deck: name, card: id, credit })}`, { method, body }));
    if (method !== "PATCH") countPictureChanges((count) => count + 1);
  }

  function pictureButtons({ id = "", credit = "", hasPicture }, labels) {
    const [add, replace, remove] = labels;
    // A new picture is not the old one's maker's.
    const put = ([file]) => changePicture("PUT", id, hasPicture ? "" : credit, file).catch(toastError);
    return [
      filePicker(hasPicture ? replace : add, put, "", { accept: "image/*,.heic,.avif,.jfif" }),
      hasPicture && button(remove, () => changePicture("DELETE", id, "").catch(toastError), "plain"),
    ];
  }

  async function save() {
    const saved = await send("design", form);
    unsaved.delete(name);
    toast(own ? msg("The design is saved.") : msg("Saved as {title}. It has codes of its own, so print it afresh.", saved));
    if (!own) return location.assign(`#decks/${encodeURIComponent(saved.name)}`);
    onDeck(saved);
    redesign({ line: saved.design.line });
  }

  async function downloadCards() {
    const response = await post("design/pdf", { ...form, ...printing });
    await download(response, `${name}-cards.pdf`);
    if (notesOf(response)) toast(notesOf(response));
  }

  const [ofDesign, ofPrinting] = [fieldsOf(design, redesign), fieldsOf(printing, (change) => setPrinting({ ...printing, ...change }))];
  const sizes = deck.sizes.map(([size, wide, high]) => [size, [SIZES[size], h("small", msg("{wide} × {high} mm", { wide, high }))]]);
  const leaf = (to, sign, label) => button(sign, () => turnTo((to + cards.length) % cards.length), "plain round", { "aria-label": label });
  const names = select(msg("Card"), cards.map((each, index) => [index, each.name]), at, (index) => turnTo(Number(index)));
  const credit = h("input", {
    key: `${card.id} ${pictureChanges}`, defaultValue: card.credit, maxlength: deck.longestLine, placeholder: msg("Who made it"),
    onchange: ({ target }) => changePicture("PATCH", card.id, target.value).catch(toastError),
  });
  const pictures = [
    h(".row", pictureButtons(card, [msg("Add picture"), msg("Replace picture"), msg("Remove picture")])),
    card.hasPicture && h("label.field.wide", msg("Picture credit"), credit),
  ];
  const backPicture = [msg("Add back picture"), msg("Replace back picture"), msg("Remove back picture")];
  const crop = ofDesign.toggle("crop", msg("Crop pictures"), msg("Tall and wide ones lose their ends, to fill the window."));
  const setColours = h(".row", sets.map((set) => colourField(set.name, set.colour, recolour(set))));
  const line = { maxlength: deck.longestLine, placeholder: msg("Made by Class 4") };
  const meanwhile = msg("Working…");
  return [
    h("header.row.apart", h("h1", deck.title), allDecks()),
    h(
      "section.panel.proofs",
      { "aria-label": msg("Preview") },
      h(".sides", face, back),
      [faceNotes, backNotes !== faceNotes && backNotes].map((notes) => h("p.fault", { role: "status" }, notes)),
      h(".row.leafing", leaf(at - 1, "‹", msg("Previous card")), names, leaf(at + 1, "›", msg("Next card"))),
      h(".stack", own ? pictures : h("p.dim", msg("To change its pictures, save your own copy."))),
    ),
    h(
      ".stack",
      panel(msg("Style"), ofDesign.tiles("style", STYLES, "small"), crop),
      panel(msg("Size"), ofDesign.tiles("size", sizes, "small")),
      panel(
        msg("Colours and words"),
        h(
          ".row",
          colourField(msg("Deck colour"), design.colour, (colour) => redesign({ colour })),
          colourField(msg("Back colour"), design.back_colour, (back_colour) => redesign({ back_colour })),
          field(msg("A line on every card"), design.line, (text) => redesign({ line: text }), line),
        ),
        sets.length > 0 && h("details", { open: sets.length <= 4 }, h("summary", msg("Each set’s colour")), setColours),
      ),
      panel(
        msg_in("side of a card", "Back"),
        ofDesign.tiles("back", BACKS, "small"),
        h(".row", own && pictureButtons({ hasPicture: deck.hasBackPicture }, backPicture)),
      ),
      panel(
        msg("Print"),
        ofPrinting.tiles("paper", PAPERS, "small"),
        ofPrinting.toggle("noBacks", msg("Faces only"), msg("For a printer that does one side.")),
        ofPrinting.toggle("bleed", msg("Add bleed"), msg("3 mm of colour past each cut, for a print shop.")),
        h(
          ".row",
          h(SlowButton, { action: downloadCards, label: msg("Download cards"), meanwhile }),
          h(SlowButton, { action: save, label: own ? msg("Save design") : msg("Save as my own copy"), meanwhile, look: "yes" }),
          h("span.dim", { role: "status" }, differs && own && msg("Not saved yet")),
        ),
      ),
    ),
  ];
}
