// What this page is lending. A loan rests while the page is out of sight, and outlasts a reload.

import { post } from "../api.js";
import { PAGE, forThisTab, lasting } from "../storage.js";
import { toast } from "../toast.js";
import { store } from "../ui.js";
import { msg } from "../words.js";
import { lendCamera } from "./camera.js";
import { pause } from "./clock.js";
import { Broken, Link } from "./link.js";
import { lendMicrophone } from "./microphone.js";
import { lendSpeaker } from "./speaker.js";
import { explain } from "./trouble.js";

const LENDERS = { camera: lendCamera, microphone: lendMicrophone, speaker: lendSpeaker, hand: lendCamera };
const RETRY_SECONDS = 1;
// Translators: what the referee calls a device that has not been given a name.
const KINDS = { iPhone: msg("the iPhone"), iPad: msg("the iPad"), Mobile: msg("the phone"), Android: msg("the tablet") };

export const usualName = Object.entries(KINDS).find(([sign]) => navigator.userAgent.includes(sign))?.[1] ?? msg("the browser");
export const givenName = () => lasting.get("lending name") ?? "";

/** It is set when anything starts, stops or fails, and for each level or outline. */
export const news = store({});
const everything = new Set();

export class Lending {
  wanted = false;
  fault = "";
  needsATap = false;
  live = {}; // the stream, outlines and level, for the aiming view
  id;
  #link;
  #token;
  #resting = false;
  #turn; // only one offer is under way at a time

  constructor(sense, player = undefined) {
    this.sense = sense;
    this.player = player;
    this.facing = forThisTab.get(`lending facing ${sense}`) ?? "environment";
  }

  start() {
    this.#token = undefined;
    this.#want();
  }

  /** What it was doing before the page was loaded again. */
  carryOn() {
    if ((this.#token = forThisTab.get(`lending ${this.sense}`))) this.#want();
  }

  stop(fault = "") {
    this.change({ wanted: false, needsATap: false, fault });
    everything.delete(this);
    forThisTab.set(`lending ${this.sense}`, null);
    if (this.#link?.open && this.#link.loan) this.#letGo(this.#link.loan);
    else if (this.id) this.#letGo({ id: this.id });
    this.#link?.close();
    stayAwake();
  }

  rest(resting) {
    this.#resting = resting;
    this.review();
  }

  /** It begins afresh, with the name and the camera that are now chosen. */
  renew() {
    this.#link?.close();
  }

  flip() {
    this.change({ facing: this.facing === "user" ? "environment" : "user" });
    forThisTab.set(`lending facing ${this.sense}`, this.facing);
    this.renew();
  }

  change(fields) {
    Object.assign(this, fields);
    news.set({});
  }

  show(fields) {
    this.change({ live: { ...this.live, ...fields } });
  }

  review(leaving = false) {
    if (this.#due && !leaving) {
      this.#turn ??= this.#keepLending().finally(() => (this.#turn = undefined));
    } else if (this.#link?.open) {
      if (this.#link.loan) this.#letGo(this.#link.loan);
      this.#link.close();
    }
  }

  get #due() {
    return this.wanted && !this.#resting && !document.hidden;
  }

  #want() {
    everything.add(this);
    this.change({ wanted: true, fault: "" });
    this.review();
    stayAwake();
  }

  /** These requests outlive the page. */
  #letGo({ id, token = undefined }) {
    const [path, form] = this.wanted ? [`${token}/leave`, {}] : ["stop", { id }];
    post(`loans/${path}`, form, { keepalive: true }).catch(() => {});
  }

  #lent = (loan) => {
    this.#token = loan.token;
    if (this.wanted && !this.player) forThisTab.set(`lending ${this.sense}`, loan.token);
    this.change({ id: loan.id });
    if (!this.#due) this.#letGo(loan);
  };

  async #keepLending() {
    while (this.#due) {
      const offer = () => ({ sense: this.sense, player: this.player, name: givenName() || usualName, again: this.#token, page: PAGE });
      const link = (this.#link = new Link(offer, this.#lent));
      await LENDERS[this.sense](link, this).catch((error) => link.close(error));
      this.change({ live: {} });
      if (!(link.reason instanceof Broken)) this.#fail(explain(link.reason, this.player ? "camera" : this.sense));
      else if (!link.loan && this.#due) await pause(RETRY_SECONDS);
    }
  }

  #fail(fault) {
    this.stop(fault);
    if (fault && !document.querySelector("dialog[open] .lending")) toast(fault);
  }
}

export const lendings = Object.fromEntries(["camera", "microphone", "speaker"].map((sense) => [sense, new Lending(sense)]));

export function rename(name) {
  lasting.set("lending name", name.trim());
  for (const each of Object.values(lendings)) each.renew();
}

let lock;
/** False if the screen may lock by itself, which would end the loans. */
export let staysAwake = true;

async function stayAwake() {
  const before = lock;
  lock = everything.size && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => {}) : undefined;
  staysAwake = Boolean(await lock) || !everything.size || document.hidden;
  (await before)?.release();
  news.set({});
}

function reviewAll({ type }) {
  for (const each of everything) each.review(type === "pagehide");
  stayAwake();
}

document.addEventListener("visibilitychange", reviewAll);
window.addEventListener("pagehide", reviewAll);
window.addEventListener("pageshow", reviewAll);
document.addEventListener("click", () => staysAwake || stayAwake()); // some browsers need a tap first
