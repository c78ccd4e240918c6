// Learning a pack. The referee holds the work and the address holds the step, so a reload loses nothing.

import { select } from "../../fields.js";
import { settle } from "../../taps.js";
import { Fault, button, h, useLayoutEffect, useListener, useMemo, useRef, useStore } from "../../ui.js";
import { msg } from "../../words.js";
import { Categories } from "./categories.js";
import { known, follow, refresh, update } from "./state.js";
import { Doubts } from "./doubts.js";
import { finishTyping, goTo, heading } from "./fields.js";
import { Figures, Names } from "./figures.js";
import { Outlining } from "./outlining.js";
import { Photos } from "./photos.js";
import { Saved, Saving, confirmStartingAgain, save } from "./saving.js";
import { unsent } from "./sending.js";
import { Sets } from "./sets.js";
import { UnsentCount } from "./unsent.js";

const isReady = (lesson) => lesson.cards.length > 1 && !lesson.reading && !unsent();

/** Next and Back pass over those that have nothing to check. */
function stepsOf(lesson) {
  const photos = { id: "photos", title: msg("Photos"), Step: Photos };
  if (!isReady(lesson)) return [photos];
  return [
    photos,
    { id: "categories", title: msg("Categories"), Step: Categories },
    { id: "doubts", title: msg("In doubt"), Step: Doubts, passed: !lesson.doubts.length },
    ...lesson.categories.map((category, at) => ({ id: `figures-${at + 1}`, title: heading(category), Step: Figures, category })),
    { id: "names", title: msg("Names"), Step: Names },
    { id: "sets", title: msg("Sets"), Step: Sets, passed: true },
    { id: "save", title: msg("Save"), Step: Saving },
  ];
}

export function LearnPage() {
  const { lesson, saved, fault } = useStore(known);
  const notices = [h(Fault, { text: fault }), h(UnsentCount)];
  useLayoutEffect(() => {
    follow(true);
    return () => {
      finishTyping();
      follow(false);
    };
  }, []);
  useListener(document, "visibilitychange", () => document.hidden || refresh());
  useListener(window, "storage", refresh); // another tab may have sent this one's corrections
  useListener(window, "pagehide", finishTyping);
  if (saved) return h(".page.learn", h("h1.unseen", msg("Learn a pack")), h(Saved, { deck: saved }));
  return h(".page.learn", lesson ? h(Steps, { lesson, notices }) : [h(".row.step-head"), h(".step"), h(".step-foot", notices)]);
}

function Steps({ lesson, notices }) {
  const steps = stepsOf(lesson);
  const [, stepId, photoId] = location.hash.split("/");
  const { id, Step, category } = steps.find((each) => each.id === stepId) ?? steps[0];
  const photo = id === "photos" && lesson.photos.find((each) => each.id === photoId && each.outlines && !each.removed);
  // They stay as they were on arrival, so that Back returns to one that has been answered.
  const doubts = useMemo(() => (id === "doubts" ? lesson.doubts : []), [id]);
  const [body, foot, ownBack] = [useRef(null), useRef(null), useRef(null)];

  useLayoutEffect(() => {
    finishTyping();
    window.scrollTo(0, 0);
    return () => update({ fault: "" });
  }, [id, !photo]);

  async function go(by) {
    settle();
    if (await finishTyping()) return; // what was just typed is refused
    const now = stepsOf(known.get().lesson ?? lesson);
    const ahead = by > 0 ? now : now.reverse();
    const next = ahead.slice(ahead.findIndex((each) => each.id === id) + 1).find(({ passed }) => !passed);
    if (next) goTo(next.id);
  }

  /** What lies below the screen comes first, so that nothing to be checked is passed unseen. */
  function forward(event) {
    const edge = foot.current.getBoundingClientRect().top;
    const toCheck = [...body.current.querySelectorAll(".categories li, .cells:not(.faces) li")];
    const unseen = toCheck.find((each) => each.getBoundingClientRect().bottom > edge + 4);
    if (!unseen || scrollY + innerHeight >= document.documentElement.scrollHeight - 1) return id === "save" ? save(event) : go(1);
    settle();
    scrollBy(0, Math.max(unseen.getBoundingClientRect().top, edge / 2));
  }

  if (photo) return h(Outlining, { key: photo.id, lesson, photo, notices });
  const isFirst = id === "photos";
  const mayDrop = Boolean(lesson.changed || lesson.photos.length || lesson.fault);
  const onward = doubts.length ? msg("Skip the rest") : ({ photos: msg("Check the cards"), save: msg("Save") }[id] ?? msg("Next"));
  return [
    h(
      ".row.step-head",
      h("h1", { class: !isFirst && "unseen" }, lesson.deck ? lesson.title : msg("Learn a pack")),
      steps.length > 1 && select(msg("Step"), steps.map((each, at) => [each.id, `${at + 1}. ${each.title}`]), id, goTo),
      !isFirst && id !== "save" && button(msg("Finish"), () => goTo("save"), "plain"),
    ),
    h(".step", { ref: body }, h(Step, { key: id, lesson, category, doubts, go, ownBack, ready: isReady(lesson) })),
    h(
      ".step-foot",
      { ref: foot },
      notices,
      h(
        ".row.wide",
        isFirst && mayDrop && button(msg("Start again"), () => confirmStartingAgain(lesson), "plain"),
        !isFirst && button(msg("Back"), () => (doubts.length ? ownBack.current() : go(-1)), "plain"),
        button(onward, forward, doubts.length ? "plain" : "", { disabled: !isReady(lesson) }),
      ),
    ),
  ];
}
