// Past games and the leaderboard.

import { get, query } from "../api.js";
import { sideColour } from "../colours.js";
import { button, fill, h, named } from "../dom.js";
import { resume } from "../starting.js";
import { toastError } from "../toast.js";
import { listed, side, when } from "../words.js";

export function historyPage() {
  const board = h("div");
  const list = h("ul.games-list");
  const none = h("p.dim");
  const more = button("Earlier games", load, "plain", { hidden: true });

  async function load() {
    more.disabled = true;
    try {
      const page = await get(`games${query({ skip: list.children.length })}`);
      list.append(...page.games.map(gameRow));
      none.textContent = list.children.length ? "" : "No game has been played yet.";
      more.hidden = !page.more;
    } catch (error) {
      toastError(error);
    }
    more.disabled = false;
  }

  load();
  get("leaderboard").then(({ players }) => fill(board, leaderboard(players)), toastError);
  const element = h(
    ".page.columns",
    h("h1.unseen", "History"),
    h("section.panel", h("h2", "Leaderboard"), board),
    h("section.panel", h("h2", "Past games"), list, none, more),
  );
  return { element };
}

export function gameRow({ id, title, deck, sides, winners, started }) {
  const tie = sides.length > 1 && winners?.length === sides.length;
  const outcome = tie ? "A tie" : winners && `${listed(winners.map(side))} won`;
  return h(
    "li",
    h("a", { href: `#history/${id}` }, h("b", `${title} · ${deck}`), h("small", ` ${sides.map(side).join(", ")} · ${when(started)}`)),
    winners ? h("span.outcome", outcome) : button("Resume", () => resume(id)),
  );
}

function leaderboard(players) {
  if (!players.length) return h("p.dim", "Finish a game to get on the board.");
  const most = Math.max(1, players[0].wins);
  const row = ({ name, wins, games }, index) => {
    const place = 1 + players.findIndex((other) => other.wins === wins);
    return h(
      "tr",
      { class: sideColour(index) },
      h("td", h("span.token", place)),
      h("th", { scope: "row" }, named(name), wins > 0 && h(".share", { "--share": wins / most })),
      h("td.wins", wins),
      h("td", games),
    );
  };
  const headings = ["Place", "Player", "Wins", "Games"].map((text) => h("th", { scope: "col" }, text));
  return h("table.leaderboard", h("thead", h("tr", headings)), h("tbody", players.map(row)));
}
