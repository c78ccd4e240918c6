// A browser lends its camera and microphone only over HTTPS, and warns of our certificate first.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { toastError } from "../toast.js";

export const ASKING_TO_LEND = "lend";
const STEPS = [
  ["iPhone or iPad", "Show Details", "visit this website", "Visit Website"],
  ["Chrome", "Advanced", "Proceed"],
  ["Firefox", "Advanced", "Accept the Risk"],
];

export function warningAhead(place = "") {
  const element = h(".stack.warning-ahead");
  const taps = (words) => words.map((each, at) => [at > 0 && ", then ", h("b", each)]);
  const onward = () => [
    h("p", "A browser shares its camera and microphone only with a secure page. Companion has one, with a certificate that it made itself."),
    h("p", "So your browser will warn that the connection is ", h("b", "not private"), ". That is expected, on your own Wi-Fi. Tap:"),
    h("ul.stack", STEPS.map(([browser, ...words]) => h("li", h("small", browser), " ", taps(words)))),
    h("a.button", { href: `https://${location.host}/#${place}` }, "Go to the secure page"),
  ];
  const lacking = () => h("p.fault", "The camera and microphone need a secure page, and Companion could not make one. It said why when it started.");
  get("secure").then(({ https }) => fill(element, https ? onward() : lacking()), toastError);
  return element;
}
