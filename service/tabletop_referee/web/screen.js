// @ts-check
// The game as one viewer sees it: the picture, the account and the guide, kept at the same step.

import { actorOf, addEntries, clearAccount, markAsRead, seenBy, spoken } from "./account.js";
import { speak } from "./attention.js";
import { tell } from "./board.js";
import { showCampaign } from "./campaign.js";
import { button, byId, fill, inputById, make, pause } from "./dom.js";
import { act, clearTraces, drawTraces } from "./motion.js";
import { say } from "./moves.js";
import { cover, showPicture } from "./picture.js";
import { attempt, notify, showGuide } from "./rules.js";
import { forgetCalls } from "./wire.js";

/** @import { Options } from "./api.js" */
/** @import { Entry, Game, Guide } from "./replies.js" */
/** @import { Table } from "./tables.js" */

const QUICK = "referee:quick-bots";
const BETWEEN_STEPS_MILLISECONDS = 450;
const HURRY_SECONDS = 30;
const MOST_STEPS_PLAYED = 400;
// In a hurry only the last few steps are drawn, for the sake of their traces.
const DRAWN_IN_A_HURRY = 3;

const quick = inputById("quick");
const inWords = /** @type {HTMLDetailsElement} */ (byId("in-words"));

export class Screen {
  /** @type {string | undefined} With none, it shows only what is public. */
  viewer;
  /** The step on show, or -1 while there is none. */
  step = -1;
  /** @type {Entry[]} The log so far, as the viewer may know it. */
  entries = [];

  constructor(/** @type {Game} */ game, /** @type {Table} */ table) {
    this.table = table;
    // Without a session, a request holds the open state and so every secret.
    this.callOptions = { shown: !game.has_secrets || Boolean(table.saved.session) };
    inWords.ontoggle = attempt(() => this.#putInWords());
  }

  /** @type {(route: string, step: number, fields?: object, options?: Options) => Promise<any>} */
  ask(route, step, fields = { player: this.viewer }, options) {
    return this.table.ask(route, this.viewer, step, fields, { ...this.callOptions, ...options });
  }

  /** Take away all that the last viewer saw. */
  turnTo(/** @type {string | undefined} */ viewer) {
    for (const forget of [clearAccount, clearTraces, forgetCalls, notify, tell, say, cover]) forget();
    for (const id of ["goal", "seat", "board-text", "guide", "glyphs"]) fill(byId(id));
    inWords.hidden = true;
    Object.assign(this, { viewer, step: -1, entries: [] });
  }

  /** Read the log as far as `step`, and return what is new in it. */
  async read(/** @type {number} */ step) {
    const log = await this.table.log(this.viewer, this.entries.at(-1)?.step ?? -1);
    const news = log.filter((entry) => entry.step <= step).map((entry) => seenBy(this.viewer, entry));
    this.entries.push(...news);
    return news;
  }

  isOwn(/** @type {Entry} */ entry) {
    return entry.kind === "action" && this.viewer !== undefined && actorOf(entry) === this.viewer;
  }

  /** Keep the goal in sight, and what the guide says within reach. */
  async teach(/** @type {number} */ step) {
    /** @type {Guide} */
    const guide = await this.ask("guide", step);
    const seat = guide.roles.length > 1 && guide.seats.find(({ player }) => player === this.viewer);
    fill(byId("goal"), make("b", {}, seat ? `${this.viewer} plays ${seat.plays}. ` : "Goal: "), guide.goal);
    showGuide(guide);
    showCampaign(guide.campaign);
    return guide;
  }

  /** Show a step at once, with the traces that it leaves. The account has all since `newsFrom` as news. */
  async jumpTo(/** @type {number} */ step, newsFrom = step) {
    const told = this.entries.filter((entry) => entry.step <= step);
    const events = told.at(-1)?.events ?? [];
    const [before, picture] = await Promise.all([step > 0 && this.ask("render", step - 1), this.ask("render", step)]);
    clearAccount();
    clearTraces();
    addEntries(told.filter((entry) => entry.step < newsFrom));
    markAsRead();
    addEntries(told.filter((entry) => entry.step >= newsFrom));
    if (before) {
      showPicture(before);
      await act(events, picture, { isInstant: true });
    }
    this.#draw(step, picture);
    await this.#putInWords();
  }

  /**
   * Show the steps that the screen is behind by, at a pace that a person can follow. `secondsLeft` is on the viewer's
   * own clock, if it runs. The panel says who plays, unless it `isBusy`.
   * @type {(step: number, pace: {isBusy: () => unknown, secondsLeft?: number}) => Promise<void>}
   */
  async playTo(step, { isBusy, secondsLeft = Infinity }) {
    if (step - this.step > MOST_STEPS_PLAYED) await this.jumpTo(step - MOST_STEPS_PLAYED);
    let hurryAt = Date.now() + 1000 * (secondsLeft - HURRY_SECONDS);
    const heading = make("h2");
    const skip = button("Skip ahead", () => (hurryAt = 0), { className: "link" });
    for (const entry of this.entries.filter((each) => each.step > this.step && each.step <= step)) {
      const isInstant = quick.checked || document.hidden || Date.now() > hurryAt;
      const isPaced = !isInstant && entry.kind === "action" && !this.isOwn(entry) && entry.events.length > 0;
      const isDrawn = !isInstant || step - entry.step < DRAWN_IN_A_HURRY;
      if (isPaced) fill(heading, `${actorOf(entry)} plays…`);
      if (isPaced && !isBusy() && !heading.isConnected) say(heading, make("div", { className: "extras" }, skip));
      const [picture] = await Promise.all([
        isDrawn && this.ask("render", entry.step),
        isPaced && pause(BETWEEN_STEPS_MILLISECONDS),
      ]);
      if (this.isOwn(entry) || entry.events.some(({ type }) => type === "restored")) {
        clearTraces();
        markAsRead();
      }
      if (!isBusy()) tell();
      addEntries([entry]);
      speak(spoken(entry));
      if (!picture) continue;
      await act(entry.events, picture, { isInstant });
      this.#draw(entry.step, picture);
    }
    await this.#putInWords();
  }

  #draw(/** @type {number} */ step, /** @type {string} */ picture) {
    showPicture(picture);
    drawTraces();
    this.step = step;
  }

  async #putInWords() {
    const { viewer, step } = this;
    inWords.hidden = false;
    const text = inWords.open && step >= 0 && (await this.ask("render", step, { player: viewer, format: "text" }));
    if (viewer === this.viewer && step === this.step) fill(byId("board-text"), text);
  }
}

quick.checked = Boolean(localStorage.getItem(QUICK));
quick.onchange = () => localStorage.setItem(QUICK, quick.checked ? "true" : "");
