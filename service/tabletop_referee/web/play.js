// @ts-check
// The course of a game, as a state machine. Each state is a method that resolves to the next.
//
//   reading ─┬─ gathering   until the last seat is taken
//            ├─ choosing ── sending
//            ├─ waiting     for a person elsewhere, or the service's bot
//            ├─ showing ─── handingOver   at a shared screen, in a game with secrets
//            ├─ playingBot  only without a session
//            └─ over
//
// Every branch but `over` leads back to `reading`.

import { Agreements } from "./agreements.js";
import { Problem } from "./api.js";
import { notificationButton, notifyOfMove, setTitle, speak } from "./attention.js";
import { tell } from "./board.js";
import { showClocks } from "./clocks.js";
import { button, buttons, byId, listed, make, quiet } from "./dom.js";
import { showDeleted, showEnding } from "./ending.js";
import { newScreen } from "./guard.js";
import { handOver } from "./handover.js";
import { showDoor, showGathering } from "./invitations.js";
import { Chooser, revealControls, say } from "./moves.js";
import { loadRules, notify } from "./rules.js";
import { addressOf, playersOf, UNDEALT } from "./saved.js";
import { Screen } from "./screen.js";
import { showSeat, showTrust } from "./seats.js";
import { SessionTable } from "./session.js";

/** @import { Action, Entry, Game, Guide, Listing, Session } from "./replies.js" */
/** @import { Move } from "./saved.js" */
/** @import { Standing, Table } from "./tables.js" */
/**
 * @typedef {{name: "reading"}
 *   | {name: "gathering", standing: Standing}
 *   | {name: "choosing", standing: Standing, player: string}
 *   | {name: "sending", delivery: Promise<void>}
 *   | {name: "waiting", standing: Standing, guide: Guide}
 *   | {name: "showing", standing: Standing, guide: Guide}
 *   | {name: "handingOver", to: string | undefined}
 *   | {name: "playingBot", standing: Standing, player: string}
 *   | {name: "over", standing: Standing, guide?: Guide}} State
 */

/** @type {State} */
const READING = { name: "reading" };
const MOST_STEPS_RECAPPED = 12;

export class Play {
  /** @type {State | undefined} Where a press has asked to go. It is taken up as soon as the present state ends. */
  #asked;
  #wake = () => {};
  /** @type {Chooser | undefined} */
  #chooser;
  /** The step that the choices on show are for. */
  #offeredAt = -1;
  /** @type {string[]} Those here who were to act when the game was last read. */
  #due = [];
  /** The newest step that has been shown to everyone here. */
  #seenByAll;
  /** @type {Promise<void> | undefined} */
  #rules;

  constructor(/** @type {Game} */ game, /** @type {Table} */ table) {
    this.game = game;
    this.table = table;
    this.screen = new Screen(game, table);
    this.agreements = table instanceof SessionTable ? new Agreements(table) : undefined;
    this.people = playersOf(table.saved, "person");
    this.isHotSeat = game.has_secrets && this.people.length > 1;
    this.screen.viewer = this.isHotSeat ? undefined : this.people[0];
    this.#seenByAll = table.saved.glance?.step ?? Infinity;
  }

  async run() {
    const { table } = this;
    say(make("h2", {}, "Setting the table…"));
    try {
      await table.sitDown();
      if (table.saved.unsent) this.#send(table.saved.unsent);
      for (let /** @type {State | undefined} */ state = READING; state;) {
        [state, this.#asked] = [this.#asked ?? state, undefined];
        state = await this.#enter(state);
      }
    } catch (problem) {
      say();
      showDoor();
      if (!(problem instanceof Problem && problem.status === 404 && table instanceof SessionTable)) throw problem;
      await showDeleted(this.game, table, problem);
    }
  }

  /** @type {(state: State) => Promise<State | undefined>} */
  #enter(state) {
    switch (state.name) {
      case "reading":
        return this.#reading();
      case "gathering":
        return this.#gathering(state.standing);
      case "choosing":
        return this.#choosing(state.standing, state.player);
      case "sending":
        return state.delivery.then(() => READING);
      case "waiting":
        return this.#waiting(state.standing, state.guide);
      case "showing":
        return this.#showing(state.standing, state.guide);
      case "handingOver":
        return this.#handingOver(state.to);
      case "playingBot":
        return this.#playingBot(state.standing, state.player);
      case "over":
        return this.#over(state.standing, state.guide);
    }
  }

  #go(/** @type {State} */ state) {
    this.#asked = state;
    this.#wake();
  }

  /** Resolves once the game has changed, or a press has asked for another state. */
  async #rest(/** @type {Standing} */ standing) {
    const resting = new AbortController();
    const woken = new Promise((resolve) => (this.#wake = () => resolve(undefined)));
    if (!this.#asked)
      await Promise.race([this.table.changedSince(standing, this.screen.viewer, resting.signal), woken]);
    resting.abort();
    return READING;
  }

  /** @type {() => Promise<State>} */
  async #reading() {
    const { game, table, screen } = this;
    const standing = await table.standing(screen.viewer);
    const { session, to_act: toAct = [], served } = standing;
    const isOver = standing.finished || session?.status === "closed" || Boolean(session?.rolled_back);
    if (!standing.view && !standing.state) return { name: isOver ? "over" : "gathering", standing };
    showDoor();
    this.#rules ??= loadRules(game, standing.rules_version);
    const [news] = await Promise.all([screen.read(standing.step), this.#rules]);

    const wanted = isOver ? [] : toAct.filter((player) => !served.includes(player));
    const due = this.people.filter((player) => wanted.includes(player));
    const newlyDue = due.filter((player) => !this.#due.includes(player));
    this.#due = due;
    setTitle(game.name, due.length > 0);
    if (newlyDue.length) notifyOfMove(game.name, `${listed(due)} to move`, addressOf(table.saved));
    const isViewerDue = due.some((player) => player === screen.viewer);
    if (this.isHotSeat && screen.viewer && (!isViewerDue || newlyDue.length || this.#hasDealtAgain(news))) {
      return { name: "handingOver", to: undefined };
    }

    showClocks(isOver ? undefined : session);
    showTrust(table, standing);
    byId("pace").hidden = !served.length && !playersOf(table.saved, "bot").length;
    const guide = await this.#catchUp(standing, news, isViewerDue);
    if (isOver) return { name: "over", standing, guide };
    const bot = playersOf(table.saved, "bot").find((player) => wanted.includes(player));
    if (bot) return { name: "playingBot", standing, player: bot };

    if (!this.isHotSeat && !isViewerDue && due.length) {
      screen.viewer = due[0];
      await screen.teach(standing.step);
    }
    this.agreements?.update(standing, screen.entries);
    showSeat(table, standing, screen.viewer, {
      offers: this.agreements?.offersBy(screen.viewer),
      resign: (player) => this.#resign(player),
    });
    if (!due.length) return { name: "waiting", standing, guide };
    return screen.viewer ? { name: "choosing", standing, player: screen.viewer } : { name: "showing", standing, guide };
  }

  /** Secrets that are rolled as they were at the set-up begin a new round, so the last has ended for all to see. */
  #hasDealtAgain(/** @type {Entry[]} */ news) {
    const dealt = this.screen.entries[0].rolls.filter((roll) => roll.seen_by).map((roll) => roll.rule);
    return this.screen.step >= 0 && news.some(({ rolls }) => rolls.some((roll) => dealt.includes(roll.rule)));
  }

  /** @type {(standing: Standing, news: Entry[], isViewerDue: boolean) => Promise<Guide>} */
  async #catchUp({ step, session, view, state, to_act: toAct }, news, isViewerDue) {
    const { screen } = this;
    const guide = await screen.teach(step);
    if (this.#chooser?.isShown && (!isViewerDue || news.some((entry) => screen.isOwn(entry)))) {
      say(make("h2", {}, guide.status));
    }
    if (screen.step < 0) {
      const isPrivate = this.isHotSeat && screen.viewer;
      const from = isPrivate ? step : Math.min(step, Math.max(this.#seenByAll, step - MOST_STEPS_RECAPPED, 0));
      const lastOwn = screen.entries.findLast((entry) => entry.step <= from && screen.isOwn(entry));
      await screen.jumpTo(from, lastOwn?.step ?? from);
    }
    const clock = session?.clocks?.find(({ player }) => this.#due.includes(player));
    await screen.playTo(step, { isBusy: () => this.#chooser?.isShown, secondsLeft: clock?.seconds_left });
    if (!this.isHotSeat || !screen.viewer) this.#seenByAll = step;
    const { players, board } = view ?? state ?? {};
    this.table.save({ glance: { step, toAct, players, board, progress: byId("progress").textContent } });
    return guide;
  }

  async #gathering(/** @type {Standing} */ standing) {
    const [table, session] = /** @type {[SessionTable, Session]} */ ([this.table, standing.session]);
    say();
    setTitle(this.game.name, false);
    if (!byId("rules-title").firstChild) await loadRules(this.game);
    table.save({ glance: { ...UNDEALT, players: session.players } });
    showGathering(this.game, table, session, () => this.#go(READING));
    return this.#rest(standing);
  }

  #waiting(/** @type {Standing} */ standing, /** @type {Guide} */ guide) {
    const undo = this.agreements?.undoButton();
    const extras = make("div", { className: "extras" }, undo, notificationButton());
    say(make("h2", { className: "waiting" }, `Waiting for ${listed(standing.to_act)}…`), quiet(guide.status), extras);
    return this.#rest(standing);
  }

  /** What is public stays on show until someone passes the screen on. */
  #showing(/** @type {Standing} */ standing, /** @type {Guide} */ guide) {
    const pass = (/** @type {string} */ to) =>
      button(`Pass the screen to ${to}`, () => this.#go({ name: "handingOver", to }), { className: "pass" });
    say(make("h2", {}, "Everyone may look"), quiet(guide.status), buttons(this.#due.map(pass)));
    newScreen({ unasked: true });
    revealControls();
    return this.#rest(standing);
  }

  /** With nobody to go `to`, the screen goes to everyone. */
  async #handingOver(/** @type {string | undefined} */ to) {
    const { screen } = this;
    if (!this.isHotSeat) {
      screen.viewer = to;
    } else {
      screen.turnTo(undefined);
      screen.turnTo(to && (await handOver(to)) ? to : undefined);
    }
    say(make("h2", {}, "Setting the table…"));
    return READING;
  }

  /** What a bot does in secret must not reach the request panel. */
  async #playingBot(/** @type {Standing} */ { step }, /** @type {string} */ player) {
    const { bot } = this.table.saved.seats.find((seat) => seat.player === player) ?? {};
    const options = { shown: !this.game.has_secrets };
    const { action } = await this.table.ask("suggest", player, step, { player, bot }, options);
    await this.table.act(step, action, options);
    return READING;
  }

  async #choosing(/** @type {Standing} */ standing, /** @type {string} */ player) {
    const { game, screen } = this;
    const listing = await this.#listing(standing.step, player);
    // A move that was made meanwhile has taken the choices away.
    if (this.#asked) return READING;
    this.#offeredAt = standing.step;
    const about = (/** @type {string} */ route) => (/** @type {Action} */ action) =>
      screen.ask(route, this.#offeredAt, { action }, { once: true });
    const referee = {
      check: about("check"),
      describe: about("describe"),
      // Odds would tell what the player may not know.
      odds: !game.has_secrets && about("odds"),
      send: (/** @type {Action} */ action, /** @type {string} */ label) =>
        this.#send({ step: this.#offeredAt, action, label }),
    };
    /** @type {(label: string, deed: () => void) => HTMLElement} */
    const link = (label, deed) => button(label, deed, { className: "link" });
    const passTo = (/** @type {string | undefined} */ to) => () => this.#go({ name: "handingOver", to });
    const extras = [
      this.agreements?.undoButton(),
      link("Let the bot choose", () => this.#send({ step: this.#offeredAt, player, label: "The bot's choice" })),
      this.isHotSeat
        ? link("Let everyone look", passTo(undefined))
        : this.#due.filter((other) => other !== player).map((other) => link(`Switch to ${other}`, passTo(other))),
    ];
    if (!this.#chooser?.isShown) {
      this.#chooser = new Chooser(player, game.action_types, referee);
      speak(`Your move, ${player}. ${listing.status}`);
    }
    this.#chooser.offer(listing, extras);
    return this.#rest(standing);
  }

  /** @type {(step: number, player: string, after?: string) => Promise<Listing>} */
  async #listing(step, player, after) {
    /** @type {Listing} */
    const page = await this.screen.ask("actions", step, { player, describe: true, compact: true, limit: 2000, after });
    if (!page.next_after) return page;
    const { actions, descriptions } = await this.#listing(step, player, page.next_after);
    return { ...page, actions: [...page.actions, ...actions], descriptions: [...page.descriptions, ...descriptions] };
  }

  async #resign(/** @type {string} */ player) {
    const { step } = await this.table.standing(player);
    this.#send({ step, action: { player, type: "resign" }, label: "Resign" });
  }

  /** Make a move on the step that it was chosen at, and on no other. It is kept until answered, so it outlasts a reload. */
  #send(/** @type {Move} */ move) {
    const { table, screen } = this;
    const { step, player } = move;
    const options = { ...screen.callOptions, trouble: "Your move will be sent as soon as the line is back." };
    const deliver = async () => {
      const action = move.action ?? (await table.ask("suggest", player, step, { player }, options)).action;
      table.save({ unsent: { ...move, action } });
      await table.act(step, action, screen.viewer ? options : { ...options, shown: false });
    };
    notify();
    tell();
    // At a shared screen, a move that is resent after a reload may be someone's secret.
    say(make("h2", {}, screen.viewer ? move.label : "Setting the table…"));
    const delivery = deliver()
      .catch(({ message, rule }) => notify({ message: `Your move was not made. ${message}`, rule }))
      .finally(() => table.save({ unsent: undefined }));
    this.#go({ name: "sending", delivery });
  }

  async #over(/** @type {Standing} */ standing, /** @type {Guide | undefined} */ guide) {
    say();
    showDoor();
    for (const id of ["seat", "offers", "pace"]) byId(id).hidden = true;
    await showEnding(this.game, this.screen, standing, guide);
    return undefined;
  }
}
