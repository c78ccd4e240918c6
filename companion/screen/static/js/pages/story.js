// One game afterwards: the winner, the chart and the rounds.

import { get, query } from "../api.js";
import { sideColour } from "../colours.js";
import { useFresh } from "../fresh.js";
import { icon } from "../icons.js";
import { confirm, dealAndStart, discard, leave, restore, resume, setUp } from "../starting.js";
import { gameButton } from "../table/buttons.js";
import { isOffered } from "../table/presser.js";
import { score } from "../table/seats.js";
import { Stage } from "../table/stage.js";
import { toastError } from "../toast.js";
import { BusyButton, Fault, Fragment, button, h, named, useState } from "../ui.js";
import { listed, minutesAndSeconds, msg, plural, sentences, side, when } from "../words.js";
import { chart } from "./chart.js";
import { loadDraft, newPlayer, saveDraft } from "./draft.js";
import { CardsMet } from "./met.js";
import { KeptPack } from "./new_pack.js";

const CONFETTI = 28;

/** `state` is given while the game is still on the table, where its ending can be mended. */
export function StoryPage({ id, state = undefined }) {
  const game = state?.game;
  const { data: story, fault, check } = useFresh(["games"], () => get(`games/${id}`), game?.revision);
  const newGame = (look) => game && button(msg("New game"), () => leave(id), look);
  if (!story) return h(".page.story", h("section.panel", h(Fault, { text: fault }), newGame("plain")));
  const played = story.roundCount > 0;
  const version = JSON.stringify(story); // what was loaded beside an earlier one is dropped
  return h(
    ".page.story",
    result(story, game, newGame("plain big"), check, state?.kept),
    played && h("section.panel", h("h2", story.unit === "card" ? msg("Cards held") : msg("Points")), chart(story.chart, story.unit)),
    game?.stage.settled && h(Stage, { state, class: "panel" }),
    played && h(Fragment, { key: version }, h(Rounds, { story }), h(CardsMet, { id })),
  );
}

function headline({ winners, sides }) {
  if (!winners) return msg("Not finished");
  if (!winners.length) return msg("Nobody wins");
  if (sides.length === 1) return msg("Well played, {player}!", { player: sides[0] });
  const names = listed(winners.map(side));
  if (winners.length > 1) return msg("{winners} share the win!", { winners: names });
  return winners[0].includes("+") ? msg("{team} win!", { team: names }) : msg("{player} wins!", { player: names });
}

/** Whatever the scores leave unsaid. */
function account({ cards, left, winners }) {
  const { taken = {}, centre = 0, missing = 0, total = 0 } = cards ?? {};
  const leaving = (player) =>
    taken[player]
      ? plural("{player} left with {count} card.", "{player} left with {count} cards.", taken[player], { player })
      : msg("{player} left.", { player });
  const text = sentences(
    winners?.length === 0 && msg("The game ended before any round was played."),
    ...left.map(leaving),
    centre > 0 && plural("{count} card stayed in the centre.", "{count} cards stayed in the centre.", centre),
    missing > 0 && plural("{count} card went missing.", "{count} cards went missing.", missing),
  );
  const anyUnheld = [centre, missing, ...Object.values(taken)].some(Boolean);
  return text && h("p.account", sentences(text, anyUnheld && msg("That makes {total} in all.", { total })));
}

function playAgain({ id, left, players, computers, level, sides }) {
  const teamOf = (name) => (sides.length < players.length ? { team: sides.findIndex((each) => each.split("+").includes(name)) } : {});
  const seated = (name, seat) => ({ ...newPlayer(seat), name, computer: computers.includes(name), ...teamOf(name) });
  const prepare = () => saveDraft({ ...loadDraft(), level, players: players.filter((name) => !left.includes(name)).map(seated) });
  const askWho = (error) =>
    confirm(msg("Who is playing?"), h("p.lead", error.message), msg("Choose the players"), async () => setUp(prepare));
  const remark = left.length > 0 && msg("This time without {players}.", { players: listed(left) });
  dealAndStart({ again: id }, remark).catch(left.length ? askWho : toastError);
}

function result(story, game, newGame, changed, kept) {
  const { id, title, deck, byline, sides, scores, winners, left, unit, seconds, started, discarded } = story;
  const standings = (scores ?? [])
    .map((count, index) => ({ count, index }))
    .filter(({ count, index }) => count > 0 || !left.includes(sides[index]))
    .sort((a, b) => b.count - a.count)
    .map(({ count, index }) => h("li", { class: sideColour(index) }, named(side(sides[index])), " ", score(count, unit)));
  const won = winners?.length > 0;
  const piece = (_, n) => h("i", { class: sideColour(n), style: { "--n": n, "--wait": (n * 7) % 11 } });
  const length = msg("{time} played", { time: minutesAndSeconds(seconds) });
  const onward = winners ? button(msg("Play again"), () => playAgain(story), "big") : button(msg("Resume"), () => resume(id), "big");
  const mendings = game?.mendings.filter(isOffered).map((each) => gameButton({ ...each, look: each.look || "plain" }));
  return h(
    "section.panel.result",
    game && won && h(".confetti", Array.from({ length: CONFETTI }, piece)),
    won && icon("cup"),
    h("h1", headline(story)),
    h("p.dim", [title, deck, byline, length, !game && when(started), discarded && msg("Discarded")].filter(Boolean).join(" · ")),
    standings.length > 0 && h("ol.standings", standings),
    account(story),
    kept && h(KeptPack, { kept }),
    h(".row", discarded ? button(msg("Bring back"), () => restore(id, changed), "big") : onward, newGame),
    game && [
      h("p.dim", msg("Was there a slip?")),
      h("p.lead", { role: "status" }, game.prompt),
      h(".row.mendings", { role: "group", "aria-label": msg("Mend the result") }, mendings),
    ],
    !discarded && h(".row.mendings", button(msg("Discard this game"), () => discard(story, changed), "plain")),
  );
}

function Rounds({ story }) {
  const [rounds, setRounds] = useState(story.rounds);
  const colourOf = (name) => sideColour(story.sides.findIndex((each) => each === name || each.split("+").includes(name)));
  const add = (page) => setRounds([...rounds, ...page.rounds]);
  const action = () => get(`games/${story.id}${query({ skip: rounds.length })}`).then(add, toastError);
  const item = ({ number, t, text, detail, side: who }) =>
    h(
      "li",
      { class: colourOf(who) },
      h("span.token", { class: !number && "blank" }, number),
      h("div", h("b", text), h("small", ` ${detail}`)),
      h("small", minutesAndSeconds(t)),
    );
  return h(
    "section.panel",
    h("h2", msg("Round by round")),
    h("ol.rounds.scrolls", { tabindex: 0, "aria-label": msg("Rounds") }, rounds.map(item)),
    rounds.length < story.roundCount && h(BusyButton, { action, look: "plain" }, msg("More rounds")),
  );
}
