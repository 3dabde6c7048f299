// The course of a game: show each step, offer whoever is to act their choices, wait for the next, and go round again.

import { addEntries, clearAccount, seenBy } from "./account.js";
import { Problem } from "./api.js";
import { setGlossary, tell } from "./board.js";
import { button, byId, fill, listed, make, quiet, when } from "./dom.js";
import { showDeleted, showEnding } from "./ending.js";
import { newScreen } from "./guard.js";
import { clearTraces } from "./motion.js";
import { Chooser, say } from "./moves.js";
import { cover, showPicture } from "./picture.js";
import { playBack } from "./playback.js";
import { loadRules, notify, showGuide } from "./rules.js";
import { showClocks, showInvitations, showSeat } from "./seats.js";
import { forgetCalls } from "./wire.js";

const MOST_STEPS_PLAYED = 400;
const MOST_STEPS_RECAPPED = 12;

export class Play {
  /** The newest step that is on the screen, and for each person the newest that they have seen. */
  shown = -1;
  seen = new Map();

  constructor(game, table) {
    Object.assign(this, { game, table });
    this.isHotSeat = game.has_secrets && this.people.length > 1;
    this.viewer = this.isHotSeat ? undefined : this.people[0];
    // Without a session, a request holds the open state and so every secret.
    this.callOptions = { shown: !game.has_secrets || Boolean(table.session) };
  }

  get people() {
    return this.table.playersOf("person");
  }

  async run() {
    const { table } = this;
    say(make("h2", {}, "Setting the table…"));
    await table.sitDown();
    showInvitations(table);
    if (table.unsent) this.send(table.unsent);
    try {
      while (await this.round());
    } catch (problem) {
      say();
      if (problem.status !== 404 || !table.session) throw problem;
      await showDeleted(this.game, table, problem);
    }
  }

  /** Resolves to false once the game is over. */
  async round() {
    const waiting = new AbortController();
    const woken = new Promise((resolve) => (this.wake = resolve));
    await this.sending;
    this.sending = undefined;
    if (this.wanted) await this.handTo(this.wanted);
    const standing = await this.table.standing(this.viewer);
    this.rules ??= loadRules(this.game, standing.rules_version);
    await this.rules;
    const isOver = standing.finished || standing.session?.status === "closed";
    const wanted = isOver ? [] : standing.to_act.filter((player) => !standing.served.includes(player));
    const due = this.people.filter((player) => wanted.includes(player));
    byId("pace").hidden = !standing.served.length && !this.table.playersOf("bot").length;
    showClocks(isOver ? [] : standing.session?.clocks);
    document.title = `${due.length ? "● Your move · " : ""}${this.game.name} · Tabletop Referee`;
    const guide = await this.catchUp(standing, due);
    if (isOver) return this.end(standing);

    const bot = this.table.playersOf("bot").find((player) => wanted.includes(player));
    if (bot) return this.playBot(bot, standing);
    if (due.length && !due.includes(this.viewer)) {
      this.wanted = due[0];
      return true;
    }
    showSeat(this.table, this.viewer, standing, { resign: () => this.resign(), wake: () => this.wake() });
    if (due.length) await this.offer(standing, due);
    else if (!this.sending)
      say(make("h2", {}, `Waiting for ${listed(standing.to_act)}…`), quiet(guide.status), idleNote(standing));
    await Promise.race([this.table.movedOn(standing.step, this.viewer, waiting.signal), woken]);
    waiting.abort();
    return true;
  }

  ask(route, step, fields, options) {
    return this.table.ask(route, this.viewer, step, fields, { ...this.callOptions, ...options });
  }

  /** Bring the screen up to date, a step at a time if there is a picture to start from. Resolves to the guide. */
  async catchUp(standing, due) {
    const { viewer, table } = this;
    const [log, guide] = await Promise.all([
      table.log(viewer, this.shown),
      this.ask("guide", standing.step, { player: viewer }),
    ]);
    const entries = log.filter(({ step }) => step <= standing.step).map((entry) => seenBy(viewer, entry));
    const isOwn = ({ input }) => viewer && input?.player === viewer;
    if (this.chooser?.isShown && (!due.includes(viewer) || entries.some(isOwn))) say(make("h2", {}, guide.status));
    teach(guide, viewer);

    const isFresh = this.shown < 0;
    const lastSeen = isFresh ? (this.seen.get(viewer) ?? (table.isNew ? 0 : standing.step)) : this.shown;
    const first = Math.max(
      lastSeen,
      standing.step - (isFresh && !table.isNew ? MOST_STEPS_RECAPPED : MOST_STEPS_PLAYED),
    );
    const pictureAt = (step) => this.ask("render", step, { player: viewer });
    if (isFresh || first > this.shown) showPicture(await pictureAt(first));
    addEntries(entries.filter(({ step }) => step <= first));

    const clock = standing.session?.clocks?.find(({ player }) => due.includes(player));
    const steps = entries.filter(({ step }) => step > first);
    await playBack(steps, {
      pictureAt,
      isOwn,
      secondsLeft: clock?.seconds_left,
      isChoosing: () => this.chooser?.isShown,
    });
    this.shown = standing.step;
    this.seen.set(viewer, standing.step);
    return guide;
  }

  async handTo(player) {
    this.wanted = undefined;
    if (this.isHotSeat) {
      for (const forget of [clearAccount, clearTraces, forgetCalls, notify, tell, say, showSeat]) forget();
      fill(byId("goal"));
      this.shown = -1;
      await new Promise((resolve) => {
        const ready = button(`I am ${player}: show the table`, resolve, { className: "primary" });
        const heading = make("h2", { tabIndex: -1 }, `Pass the screen to ${player}`);
        cover(make("div", { className: "hand-over" }, heading, make("p", {}, "Everyone else, look away."), ready));
        newScreen({ unasked: true });
        heading.focus();
      });
      cover();
      say(make("h2", {}, "Setting the table…"));
    }
    this.viewer = player;
  }

  /** Only without a session. What a bot does in secret must not reach the request panel. */
  async playBot(player, { step }) {
    const { bot } = this.table.seats.find((seat) => seat.player === player);
    const options = { shown: !this.game.has_secrets };
    const { action } = await this.table.ask("suggest", player, step, { player, bot }, options);
    await this.table.act(step, action, options);
    return true;
  }

  async offer({ step }, due) {
    const player = this.viewer;
    const listing = await this.listing(step);
    // A move that was made meanwhile has taken the choices away.
    if (this.sending) return;
    this.offeredAt = step;
    const referee = {
      check: (action) => this.ask("check", this.offeredAt, { action }, { once: true }),
      // Odds would tell what the player may not know.
      odds: !this.game.has_secrets && ((action) => this.ask("odds", this.offeredAt, { action }, { once: true })),
      send: (action, label) => this.send({ step: this.offeredAt, action, label }),
    };
    const switchTo = (other) => () => {
      say(make("h2", {}, "Setting the table…"));
      this.wanted = other;
      this.wake();
    };
    const link = (label, deed) => button(label, deed, { className: "link" });
    const extras = [
      link("Let the bot choose", () => this.send({ step: this.offeredAt, player, label: "The bot's choice" })),
      due.filter((other) => other !== player).map((other) => link(`Switch to ${other}`, switchTo(other))),
    ];
    if (!this.chooser?.isShown) this.chooser = new Chooser(player, this.game.action_types, referee);
    this.chooser.offer(listing, extras);
  }

  async listing(step, after) {
    const page = await this.ask("actions", step, { player: this.viewer, describe: true, limit: 2000, after });
    if (!page.next_after) return page;
    const rest = await this.listing(step, page.next_after);
    return {
      ...page,
      actions: [...page.actions, ...rest.actions],
      descriptions: [...page.descriptions, ...rest.descriptions],
    };
  }

  async resign() {
    const { step } = await this.table.standing(this.viewer);
    this.send({ step, action: { player: this.viewer, type: "resign" }, label: "Resign" });
  }

  /**
   * Make a move on the step that it was chosen at, and on no other. It is kept until the referee has answered, so that
   * it outlasts a reload. One with a `player` in place of an `action` is the bot's to choose.
   */
  send(move) {
    const { table } = this;
    const { step, player } = move;
    const options = { ...this.callOptions, trouble: "Your move will be sent as soon as the line is back." };
    const deliver = async () => {
      move.action ??= (await table.ask("suggest", player, step, { player }, options)).action;
      await table.save({ unsent: move }).act(step, move.action, options);
    };
    const explain = (problem) => {
      const why = problem.code === "stale-state" ? "The game had moved on." : problem.message;
      notify(new Problem({ detail: `Your move was not made. ${why}`, rule: problem.rule }));
    };
    notify();
    tell();
    // At a shared screen, a move that is resent after a reload may be the other player's secret.
    say(make("h2", {}, this.viewer ? move.label : "Setting the table…"));
    this.sending = deliver()
      .catch(explain)
      .finally(() => table.save({ unsent: undefined }));
    this.wake?.();
  }

  async end(standing) {
    for (const clear of [say, showSeat]) clear();
    byId("invitations").hidden = byId("pace").hidden = true;
    await showEnding(this.game, this.table.save({ isOver: true }), standing, this.viewer);
    return false;
  }
}

/** Keep the goal in sight, and what the guide says within reach. */
function teach(guide, viewer) {
  const seat = guide.seats.find(({ player }) => player === viewer);
  const role = guide.roles.length > 1 && seat && guide.roles.find(({ name }) => name === seat.role);
  const lead = role ? `${viewer} plays ${seat.plays}. ` : "Goal: ";
  fill(byId("goal"), make("b", {}, lead), guide.goal);
  setGlossary(guide.glossary);
  showGuide(guide);
}

function idleNote({ session }) {
  const isIdle = session && !session.clocks?.length && Date.now() - Date.parse(session.moved_at) > 120_000;
  return isIdle && quiet(`Nobody has moved since ${when(session.moved_at)}, and this game has no clock.`);
}
