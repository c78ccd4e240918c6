// A pack that the referee has never seen: starting its first game, and naming it afterwards.

import { send } from "../api.js";
import { Aiming } from "../lending/aiming.js";
import { lendings, news } from "../lending/lending.js";
import { WarningAhead } from "../lending/secure.js";
import { closeSheet, dialog, openSheet, sheetError, sheetFault } from "../sheet.js";
import { dealAndStart } from "../starting.js";
import { table } from "../stream.js";
import { Fault, button, h, useLayoutEffect, useState, useStore } from "../ui.js";
import { msg, plural } from "../words.js";
import { NEW_PACK, asRequest, loadDraft, saveDraft } from "./draft.js";
import { reviewButton } from "./learn/entry.js";
import { Players } from "./players.js";

export const NEW_PACK_TITLE = msg("A pack that I have not seen");
const USUAL_SIZE = 30;

export function NewPackOffer({ specs, moreChoices }) {
  const spec = specs.find(({ learnsCards }) => learnsCards);
  const open = () => openSheet(msg("Who is playing?"), h(WhoPlays, { spec, moreChoices }));
  const about = h("p.dim", msg("Open the box and deal. I learn the cards as you play."));
  const offer = h(".row.apart", h("div", h("h2", NEW_PACK_TITLE), about), button(msg("Deal a new pack"), open, "yes"));
  return spec && h("section.panel.new-pack", offer);
}

function WhoPlays({ spec, moreChoices }) {
  const { devices } = useStore(table);
  const [draft, setDraft] = useState(() => ({ ...loadDraft(), game: spec.name, deck: NEW_PACK, cards: USUAL_SIZE }));
  const [lends, setLends] = useState(!devices.camera && isSecureContext);
  useLayoutEffect(() => {
    const empty = [...dialog.querySelectorAll(".players input")].find((each) => each instanceof HTMLInputElement && !each.value);
    queueMicrotask(() => /** @type {HTMLElement} */ (empty)?.focus()); // after the sheet has taken it
  }, []);
  const plain = { ...draft, turnSeconds: null, ...Object.fromEntries(spec.options.map(({ field }) => [field, undefined])) };

  function change(fields) {
    saveDraft({ ...loadDraft(), ...fields });
    setDraft({ ...draft, ...fields });
  }
  function onsubmit(event) {
    event.preventDefault();
    sheetFault("");
    const lacking = lends ? Object.values(lendings).filter(({ sense, wanted }) => !devices[sense] && !wanted) : [];
    for (const lending of lacking) lending.start();
    dealAndStart(asRequest(plain, spec), "", h(Aim)).catch(sheetError);
  }
  function more() {
    closeSheet();
    moreChoices();
  }
  const box = h("input", { type: "checkbox", checked: lends, onchange: () => setLends(!lends) });
  const lending = h("label.toggle", box, h("span", msg("See and hear with this device")));
  const rules = { game: spec.title, minutes: draft.minutes };
  return h(
    "form.stack.quick-setup",
    { onsubmit },
    h(Players, { draft: plain, spec, change }),
    !devices.camera && (isSecureContext ? lending : h(WarningAhead)),
    h("p.dim", draft.minutes ? msg("{game}, {minutes} min", rules) : msg("{game}, no time limit", rules)),
    h(".row", button(msg("More choices"), more, "plain"), h("button.button.yes", msg("Let’s play"))),
  );
}

function Aim() {
  useStore(news);
  const { devices } = useStore(table);
  const { camera } = lendings;
  const blind = !devices.camera && !camera.wanted && msg("I have no camera, so I cannot read the cards.");
  const advice = msg("Prop it up where it will see each card.");
  return [h(Aiming, { lending: camera, advice }), h(Fault, { text: camera.fault || blind })];
}

/** The pack that a game has just learnt. It is saved already, under a name that can be changed. */
export function KeptPack({ kept }) {
  const [title, setTitle] = useState(kept.title);
  const [fault, setFault] = useState("");
  const name = () => send("pack/name", { title });
  function onsubmit(event) {
    event.preventDefault();
    name().catch((error) => setFault(error.message));
  }
  function oninput({ target }) {
    setTitle(target.value);
    setFault("");
  }
  const met =
    kept.cards < kept.size
      ? msg("I know {cards} of its {size} cards, and will learn the rest as you play.", kept)
      : plural("I know its {count} card.", "I know all {count} of its cards.", kept.cards);
  const review = reviewButton(async () => (kept.unnamed ? (await name()).name : kept.name));
  const field = h("label.field", msg("What is the pack called?"), h("input", { value: title, oninput, autocomplete: "off" }));
  return h(
    "form.panel.stack.kept-pack",
    { onsubmit },
    h("h2", kept.unnamed ? msg("I have kept your pack") : msg("I have kept {title}", kept)),
    h("p.dim", met),
    kept.unnamed && field,
    h(Fault, { text: fault }),
    h(".row", kept.unnamed && h("button.button.yes", msg("Keep this name")), review),
  );
}
