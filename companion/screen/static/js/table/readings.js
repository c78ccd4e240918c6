// Figures that nobody has checked, each beside the part of the card's picture that it was read from.

import { query } from "../api.js";
import { icon } from "../icons.js";
import { table } from "../stream.js";
import { settling } from "../taps.js";
import { button, h, named, useState, useStore } from "../ui.js";
import { msg } from "../words.js";
import { enlarge } from "./cards.js";
import { find, press } from "./presser.js";

export function Readings({ readings, colourOf }) {
  useStore(table); // buttons come and go while the scene stays
  const line = (each) => h(Reading, { ...each, key: each.player, colour: colourOf(each.player) });
  return readings.length > 0 && h("ul.readings", { "aria-label": msg("As I read the cards") }, readings.map(line));
}

function Reading({ player, value, crop, right, wrong, colour }) {
  const [loads, setLoads] = useState(true);
  const tool = (id, sign, label, answers) =>
    find(id) && button(icon(sign), () => settling() || press(id, answers), "plain", { "aria-label": label, title: label });
  const correct = msg("Correct {player}'s value", { player });
  const whole = () => enlarge(player, { src: `api/picture${query({ deck: crop.deck, card: crop.card, file: crop.file })}` });
  const alt = msg("This figure on {player}'s card", { player });
  return h(
    "li",
    { class: colour },
    h(".read", named(player), h("b", value)),
    crop && loads && h("img", { src: `api/crop${query(crop)}`, alt, onclick: whole, onerror: () => setLoads(false) }),
    right && h(".mend", tool(right, "tick", find(right)?.label), tool(wrong, "pencil", correct, { player })),
  );
}
