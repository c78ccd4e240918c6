// Chooses the page from the address and the state of the table.

import { showCaptions } from "./captions.js";
import { fill } from "./dom.js";
import { keepWordsWhole } from "./fitting.js";
import { noteLoans } from "./lending/loans.js";
import { offerDevice } from "./lending/offer.js";
import { ASKING_TO_LEND } from "./lending/secure.js";
import { keepLoansShown } from "./lending/strip.js";
import * as decks from "./pages/decks.js";
import * as design from "./pages/design.js";
import { historyPage } from "./pages/history.js";
import * as learn from "./pages/learn/page.js";
import { setupPage } from "./pages/setup.js";
import { storyPage } from "./pages/story.js";
import { closeSheet } from "./sheet.js";
import { noteTheTable } from "./starting.js";
import { follow } from "./stream.js";
import { tablePage } from "./table/page.js";
import { h, render } from "./ui.js";

const either = (Page, old, name) => () => (Page ? { component: h(Page, { name }) } : old(name));

const main = document.getElementById("page");
const offline = document.getElementById("offline");
let state, deck, page, pageName;
let cameToLend = location.hash === `#${ASKING_TO_LEND}`;

/** A name that changes whenever the page must be made anew, and the way to make it. */
function route() {
  const [place, number] = location.hash.slice(1).split("/");
  const { game } = state;
  if (place === "learn") return ["learn", either(learn.LearnPage, learn.learnPage)];
  if (place === "decks" && number) return [`design ${number}`, either(design.DesignPage, design.designPage, new URLSearchParams(`deck=${number}`).get("deck"))];
  if (place === "decks") return ["decks", either(decks.DecksPage, decks.decksPage)];
  if (place === "history" && /^\d+$/.test(number)) return [`history ${number}`, () => storyPage(number)];
  if (place === "history") return ["history", historyPage];
  if (game?.over) return [`result ${game.sitting}`, () => storyPage(game.id, deck)];
  return game ? [`table ${game.sitting}`, () => tablePage(deck)] : ["setup", setupPage];
}

function show() {
  if (!state) return;
  noteTheTable(state.game);
  const [name, make] = route();
  if (name !== pageName) {
    if (!document.querySelector("dialog .offers")) closeSheet(); // aiming goes on as a game begins
    page?.close?.();
    page = make();
    render(null, main);
    fill(main, page.element);
    if (page.component) render(page.component, main);
    if (pageName) main.focus({ preventScroll: true });
    window.scrollTo(0, 0);
    pageName = name;
    document.body.dataset.page = name.split(" ")[0];
  }
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === location.hash.split("/")[0] ? "page" : "false");
  }
  page.update?.(state);
  showCaptions(state.captions);
  noteLoans(state.loans);
  if (cameToLend) offerDevice();
  cameToLend = false;
}

// The secret is in a cookie by now, and need not stay in view.
history.replaceState(null, "", location.pathname + (cameToLend ? "" : location.hash));
keepWordsWhole();
keepLoansShown();
window.addEventListener("hashchange", show);
follow(
  {
    deck: (message) => (deck = message),
    state(message) {
      state = { ...message, receivedAt: performance.now() };
      show();
    },
  },
  (trouble) => {
    const text = trouble && `${trouble} Trying again…`;
    if (offline.textContent !== text) offline.textContent = text;
  },
);
