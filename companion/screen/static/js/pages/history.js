// Past games and the leaderboard.

import { get, query } from "../api.js";
import { sideColour } from "../colours.js";
import { useFresh } from "../fresh.js";
import { discard, restore, resume } from "../starting.js";
import { Fault, button, h, named, useRef } from "../ui.js";
import { listed, msg, msg_in, plural, side, when } from "../words.js";

export function HistoryPage() {
  const pages = useRef({ played: 1, discarded: 1 }).current;
  const { data, fault, check, reload } = useFresh(["games"], () =>
    Promise.all([get("leaderboard"), loadGames({}, pages.played), loadGames({ discarded: 1 }, pages.discarded)]),
  );
  const [board, played, discarded] = data ?? [];

  function gameList(loaded, which, moreLabel) {
    function more() {
      pages[which] += 1;
      reload();
    }
    return [h("ul.games-list", loaded?.games.map((game) => gameRow(game, check))), loaded?.more && button(moreLabel, more, "plain")];
  }

  const anyDiscarded = discarded?.games.length > 0;
  const none = anyDiscarded ? msg("Every game is discarded.") : msg("No game has been played yet.");
  return h(
    ".page.columns",
    h("h1.unseen", msg("History")),
    h("section.panel", h("h2", msg("Leaderboard")), h(Fault, { text: fault }), h("div", board && leaderboard(board.players))),
    h(
      "section.panel",
      h("h2", msg("Past games")),
      gameList(played, "played", msg("Earlier games")),
      played?.games.length === 0 && h("p.dim", none),
      anyDiscarded &&
        h("details.put-away", h("summary", msg("Discarded games")), gameList(discarded, "discarded", msg("Earlier discarded games"))),
    ),
  );
}

async function loadGames(which, pages) {
  const games = [];
  let page = { more: true, games: [] };
  for (let n = 0; n < pages && page.more; n += 1) {
    page = await get(`games${query({ ...which, skip: games.length })}`);
    games.push(...page.games);
  }
  return { games, more: page.more };
}

/** As on the leaderboard, a game in which nobody was beaten is nobody's win. */
function outcome({ sides, winners, scores, unit }) {
  if (!winners.length) return msg("Nobody won");
  const [player, count, names] = [sides[0], scores[0], listed(winners.map(side))];
  if (sides.length > 1) return winners.length === sides.length ? msg("A tie") : msg("{winners} won", { winners: names });
  if (unit === "card") return plural("{player} scored {count} card", "{player} scored {count} cards", count, { player });
  return plural("{player} scored {count} point", "{player} scored {count} points", count, { player });
}

export function gameRow(game, changed) {
  const { id, title, deck, sides, winners, started, discarded } = game;
  const unfinished = [button(msg("Resume"), () => resume(id)), button(msg("Discard"), () => discard(game, changed), "plain")];
  return h(
    "li",
    { key: id },
    h("a", { href: `#history/${id}` }, h("b", `${title} · ${deck}`), h("small", ` ${sides.map(side).join(", ")} · ${when(started)}`)),
    winners && h("span.outcome", outcome(game)),
    discarded ? button(msg("Bring back"), () => restore(id, changed), "plain") : !winners && h(".row", unfinished),
  );
}

function leaderboard(players) {
  if (!players.length) return h("p.dim", msg("Finish a game to get on the board."));
  const most = Math.max(1, players[0].wins);
  const row = ({ name, wins, games }, index) =>
    h(
      "tr",
      { class: sideColour(index) },
      h("td", h("span.token", 1 + players.findIndex((other) => other.wins === wins))),
      h("th", { scope: "row" }, named(name), wins > 0 && h(".share", { style: { "--share": wins / most } })),
      h("td.wins", wins),
      h("td", games),
    );
  const headings = [msg_in("leaderboard", "Place"), msg("Player"), msg_in("leaderboard", "Wins"), msg("Games")];
  return h("table.leaderboard", h("thead", h("tr", headings.map((text) => h("th", { scope: "col" }, text)))), h("tbody", players.map(row)));
}
