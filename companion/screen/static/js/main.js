// The whole screen. It chooses the page from the address and the state of the table.

import { get, query } from "./api.js";
import { Captions } from "./captions.js";
import { select } from "./fields.js";
import { keepWordsWhole } from "./fitting.js";
import { lendings } from "./lending/lending.js";
import { LoanStrip } from "./lending/loans.js";
import { offerDevice } from "./lending/offer.js";
import { ASKING_TO_LEND } from "./lending/secure.js";
import { DecksPage } from "./pages/decks.js";
import { DesignPage } from "./pages/design.js";
import { HistoryPage } from "./pages/history.js";
import { LearnPage } from "./pages/learn/page.js";
import { SetupPage } from "./pages/setup.js";
import { StoryPage } from "./pages/story.js";
import { closeSheet, dialog } from "./sheet.js";
import { follow, table, trouble } from "./stream.js";
import { TablePage } from "./table/page.js";
import { Toast, toastError } from "./toast.js";
import { Fragment, h, render, useLayoutEffect, useListener, useRef, useState, useStore } from "./ui.js";
import { language, msg, msg_in, sentences } from "./words.js";

const PLACES = { "": msg_in("page", "Play"), "#decks": msg("Decks"), "#history": msg("History") };
const cameToLend = location.hash === `#${ASKING_TO_LEND}`;

/** The page, and a name that changes whenever it must be made anew. */
function route(hash, state) {
  const [place, part] = hash.slice(1).split("/");
  const { game } = state;
  if (place === "learn") return { name: "learn", page: h(LearnPage) };
  const deck = new URLSearchParams(`deck=${part}`).get("deck"); // decodeURIComponent would throw at a stray %
  if (place === "decks" && part) return { name: `design ${part}`, page: h(DesignPage, { name: deck }) };
  if (place === "decks") return { name: "decks", page: h(DecksPage) };
  if (place === "history" && /^\d+$/.test(part)) return { name: `history ${part}`, page: h(StoryPage, { id: part }) };
  if (place === "history") return { name: "history", page: h(HistoryPage) };
  if (game?.over) return { name: `result ${game.sitting}`, page: h(StoryPage, { id: game.id, state }) };
  return game ? { name: `table ${game.sitting}`, page: h(TablePage, { state }) } : { name: "setup", page: h(SetupPage, { state }) };
}

function masthead(hash) {
  const link = ([href, title]) => h("a", { href: href || "#", "aria-current": href === hash.split("/")[0] && "page" }, title);
  const choices = language.languages.map(({ code, name }) => [code, name]);
  const switchTo = (code) => get(`words${query({ language: code })}`).then(() => location.reload(), toastError);
  return h(
    "header.masthead",
    h("a.brand", { href: "#" }, h("img", { src: "icon.svg", alt: "" }), "Companion"),
    h("nav", { "aria-label": msg("Pages") }, Object.entries(PLACES).map(link)),
    choices.length > 1 && select(msg("Language"), choices, language.language, switchTo),
  );
}

function Screen() {
  const state = useStore(table);
  const offline = useStore(trouble);
  const [, setHash] = useState(location.hash);
  useListener(window, "hashchange", () => setHash(location.hash));
  const { name, page } = state ? route(location.hash, state) : {};
  const main = useRef(null);

  useLayoutEffect(() => {
    if (!name) return;
    if (!dialog.querySelector(".offers")) closeSheet(); // aiming goes on as a game begins
    if (document.body.dataset.page) main.current.focus({ preventScroll: true });
    else if (cameToLend) offerDevice();
    window.scrollTo(0, 0);
    document.body.dataset.page = name.split(" ")[0];
  }, [name]);

  return [
    h(LoanStrip, { onclick: offerDevice }),
    masthead(location.hash),
    h("main", { id: "page", tabindex: -1, ref: main }, h(Fragment, { key: name }, page)),
    state && h(Captions, { lines: state.captions }),
    h(Toast),
    h(".offline", { id: "offline", role: "status" }, offline && sentences(offline, msg("Trying again…"))),
  ];
}

// The secret is in a cookie by now, and need not stay in view.
history.replaceState(null, "", location.pathname + (cameToLend ? "" : location.hash));
keepWordsWhole();
render(h(Screen), document.body);
for (const lending of Object.values(lendings)) lending.carryOn();
follow();
