// One game afterwards: the winner, the chart and the rounds.

import { get, query } from "../api.js";
import { colouring, sideColour } from "../colours.js";
import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { dealAndStart, leave, resume } from "../starting.js";
import { keepFitted } from "../table/fit.js";
import { stage } from "../table/stage.js";
import { toastError } from "../toast.js";
import { figure, listed, minutesAndSeconds, noun, side, when } from "../words.js";
import { chart } from "./chart.js";
import { cardsMet } from "./met.js";

const CONFETTI = 28;

/** `justPlayed` holds the game and its deck, while that game is still on the table. */
export function storyPage(id, justPlayed) {
  const element = h(".page.story");
  const finale = justPlayed && lastRound(justPlayed);
  const show = (story) =>
    fill(
      element,
      result(story, justPlayed),
      story.roundCount > 0 && h("section.panel", h("h2", story.unit === "card" ? "Cards held" : "Points"), chart(story.chart, story.unit)),
      finale,
      story.roundCount > 0 && rounds(story),
      story.roundCount > 0 && cardsMet(id),
    );
  get(`games/${id}`).then(show, (error) => fill(element, h("h1", error.message), justPlayed && button("New game", () => leave(id))));
  return { element, close: finale ? keepFitted(finale) : undefined };
}

function headline({ winners, sides }) {
  if (!winners) return "Not finished";
  if (sides.length === 1) return `Well played, ${sides[0]}!`;
  const plural = winners.length > 1 || winners[0].includes("+");
  return `${listed(winners.map(side))} ${winners.length > 1 ? "share the win" : plural ? "win" : "wins"}!`;
}

function result(story, justPlayed) {
  const { id, title, deck, byline, sides, scores, winners, unit, seconds, started } = story;
  const standings = (scores ?? [])
    .map((score, index) => ({ score, index }))
    .sort((a, b) => b.score - a.score)
    .map(({ score, index }) =>
      h("li", { class: sideColour(index) }, h("bdi", side(sides[index])), " ", h("b", figure(score)), h("small", ` ${noun(score, unit)}`)),
    );
  const again = () => dealAndStart({ again: id }).catch(toastError);
  const piece = (_, n) => h("i", { class: sideColour(n), "--n": n, "--wait": (n * 7) % 11 });
  return h(
    "section.panel.result",
    justPlayed && h(".confetti", Array.from({ length: CONFETTI }, piece)),
    winners && icon("cup"),
    h("h1", headline(story)),
    h("p.dim", [title, deck, byline, `${minutesAndSeconds(seconds)} played`, !justPlayed && when(started)].filter(Boolean).join(" · ")),
    standings.length > 0 && h("ol.standings", standings),
    h(
      ".row",
      winners ? button("Play again", again, "big") : button("Resume", () => resume(id), "big"),
      justPlayed && button("New game", () => leave(id), "plain big"),
    ),
  );
}

function lastRound({ game, deck }) {
  const scene = game.stage;
  return scene.settled && h("section.panel.stage", stage(scene, { deck, colourOf: colouring(game) }));
}

function rounds(story) {
  const list = h("ol.rounds.scrolls", { tabindex: 0, "aria-label": "Rounds" });
  const more = button("More rounds", load, "plain");
  const colourOf = (name) => sideColour(story.sides.findIndex((each) => each === name || each.split("+").includes(name)));

  function add({ rounds: page }) {
    for (const { t, text, detail, side: who } of page) {
      const number = h("span.token", list.children.length + 1);
      list.append(h("li", { class: colourOf(who) }, number, h("div", h("b", text), h("small", ` ${detail}`)), h("small", minutesAndSeconds(t))));
    }
    more.hidden = list.children.length >= story.roundCount;
  }

  async function load() {
    more.disabled = true;
    await get(`games/${story.id}${query({ skip: list.children.length })}`).then(add, toastError);
    more.disabled = false;
  }

  add(story);
  return h("section.panel", h("h2", "Round by round"), list, more);
}
