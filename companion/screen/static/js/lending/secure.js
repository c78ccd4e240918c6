// A browser lends its camera and microphone only over HTTPS, and warns of our certificate first.

import { useAnswer } from "../fresh.js";
import { h } from "../ui.js";
import { msg, msg_in } from "../words.js";

export const ASKING_TO_LEND = "lend";
// Translators: these are the browser's own words, on the page on which it warns of a certificate.
const NOT_PRIVATE = msg_in("browser", "not private");
const STEPS = [
  [msg("iPhone or iPad"), msg_in("browser", "Show Details"), msg_in("browser", "visit this website"), msg_in("browser", "Visit Website")],
  [msg("Chrome"), msg_in("browser", "Advanced"), msg_in("browser", "Proceed")],
  [msg("Firefox"), msg_in("browser", "Advanced"), msg_in("browser", "Accept the Risk")],
];

function taps([browser, ...words]) {
  const [first, second, third] = words.map((each) => h("b", each));
  const blanks = { first, second, third };
  const text = third ? msg("{first}, then {second}, then {third}", blanks) : msg("{first}, then {second}", blanks);
  return h("li", h("small", browser), " ", text);
}

export function WarningAhead({ place = "" }) {
  const secure = useAnswer("secure");
  const warning = h("b", NOT_PRIVATE);
  const onward = [
    h("p", msg(
      "A browser shares its camera and microphone only with a secure page. Companion has one, with a certificate that it made itself.",
    )),
    h("p", msg("So your browser will warn that the connection is {warning}. That is expected, on your own Wi-Fi. Tap:", { warning })),
    h("ul.stack", STEPS.map(taps)),
    h("a.button", { href: `https://${location.hostname}:${secure?.port}/#${place}` }, msg("Go to the secure page")),
  ];
  const lacking = msg("The camera and microphone need a secure page, and Companion could not make one. It said why when it started.");
  return h(".stack.warning-ahead", secure && (secure.https ? onward : h("p.fault", lacking)));
}
