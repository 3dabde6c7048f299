// The course of a game: show it, let whoever is to act do so, and go round again.

import { addEntries, clearAccount } from "./account.js";
import { call, Problem } from "./api.js";
import { cover, showPicture } from "./board.js";
import { button, byId, copy, listed, make, pause, words } from "./dom.js";
import { showEnding } from "./ending.js";
import { Chooser, say } from "./moves.js";
import { notify } from "./rules.js";
import { forgetCalls } from "./wire.js";

const POLL_MILLISECONDS = 800;
const BOT_MILLISECONDS = 650;

export class Play {
  constructor(game, table) {
    Object.assign(this, { game, table, people: table.playersOf("person"), bots: table.playersOf("bot") });
    this.isOnline = Boolean(table.joined) || table.playersOf("link").length > 0;
    this.isHotSeat = game.has_secrets && this.people.length > 1;
    this.viewer = this.isHotSeat ? undefined : this.people[0];
    this.logged = -1;
  }

  async run() {
    byId("pace").hidden = !this.bots.length;
    showInvitations(this.table.seats.filter((seat) => seat.kind === "link"));
    this.descriptions = await actionDescriptions(this.game);
    for (let failing = false; ; ) {
      try {
        const standing = await this.table.standing(this.viewer);
        if (failing) notify();
        failing = false;
        if (standing.finished || standing.session?.status === "closed") return await this.end(standing);
        await this.turn(standing);
      } catch (problem) {
        notify(problem);
        const isLasting = !(problem instanceof Problem) || [401, 403, 404].includes(problem.status);
        if (isLasting) throw problem;
        failing = problem.status !== 409;
        await pause(failing ? 2000 : BOT_MILLISECONDS);
      }
    }
  }

  async turn(standing) {
    const bot = this.bots.find((player) => standing.to_act.includes(player));
    const due = this.people.filter((player) => standing.to_act.includes(player));
    if (!bot && due.length && !due.includes(this.viewer)) return this.handTo(due[0]);
    await this.show(standing);
    if (bot) {
      say(make("h2", {}, `${bot} is thinking…`));
      await pause(byId("quick").checked ? 0 : BOT_MILLISECONDS);
      // What a bot does in secret must not reach the request panel.
      await this.playBot(bot, standing, !this.game.has_secrets);
    } else if (due.length) {
      await this.choose(standing, due);
    } else {
      say(make("h2", {}, `Waiting for ${listed(standing.to_act)}…`));
      await this.movedOn(standing, () => true);
    }
  }

  async show(standing) {
    const [picture, entries] = await Promise.all([
      this.ask("render", standing, { player: this.viewer }),
      this.table.entries(this.viewer, this.logged),
    ]);
    showPicture(picture);
    addEntries(entries);
    this.logged = entries.at(-1)?.step ?? this.logged;
  }

  /** Without a session, a request holds the open state and so every secret. */
  get mayShowCalls() {
    return !this.game.has_secrets || Boolean(this.table.session);
  }

  ask(route, standing, fields) {
    return this.table.ask(route, this.viewer, standing, fields, this.mayShowCalls);
  }

  async handTo(player) {
    if (this.isHotSeat) {
      clearAccount();
      forgetCalls();
      say();
      this.logged = -1;
      await new Promise((resolve) => {
        const ready = button(`I am ${player}: show the table`, resolve, { className: "primary" });
        const warning = make("p", {}, "Everyone else, look away.");
        cover(make("div", { className: "hand-over" }, make("h2", {}, `Pass the screen to ${player}`), warning, ready));
        ready.focus();
      });
      cover();
    }
    this.viewer = player;
  }

  async playBot(player, standing, shown) {
    const { action } = await this.table.ask("suggest", player, standing, { player }, shown);
    await this.table.act(standing, action, shown);
  }

  async choose(standing, due) {
    const player = this.viewer;
    const actions = await this.legalActions(standing);
    const referee = {
      describe: (type) => this.descriptions.get(type) ?? "",
      check: (action) => this.ask("check", standing, { action }),
      odds: (action) => this.odds(standing, action),
    };
    // Whichever comes first gives what to do next.
    let settle;
    const next = new Promise((resolve) => (settle = resolve));
    const extra = (label, deed) => button(label, () => settle(deed), { className: "link" });
    const extras = [
      extra("Let the bot choose", () => this.playBot(player, standing, this.mayShowCalls)),
      due.filter((other) => other !== player).map((other) => extra(`Switch to ${other}`, () => this.handTo(other))),
    ];
    const chooser = new Chooser(player, actions, referee, extras, this.interrupted);
    chooser.chosen.then((action) => settle(() => this.table.act(standing, action, this.mayShowCalls)));
    let isChoosing = true;
    if (this.isOnline) this.movedOn(standing, () => isChoosing).then(settle, () => settle());

    const deed = await next;
    isChoosing = false;
    this.interrupted = deed ? undefined : chooser.picks;
    say(make("h2", {}, "…"));
    if (!deed) return;
    notify();
    await deed();
  }

  async legalActions(standing, after) {
    const page = await this.ask("actions", standing, { player: this.viewer, limit: 5000, after });
    return page.next_after ? [...page.actions, ...(await this.legalActions(standing, page.next_after))] : page.actions;
  }

  /** None in a game with secrets, or where there are too many to work out. */
  async odds(standing, action) {
    if (this.game.has_secrets) return [];
    const reply = await this.ask("odds", standing, { action }).catch(() => ({ outcomes: [] }));
    return reply.outcomes;
  }

  async movedOn({ session }, isWanted) {
    do await pause(POLL_MILLISECONDS);
    while (isWanted() && (await this.table.standing(this.viewer)).session.step === session.step);
  }

  async end(standing) {
    await this.show(standing);
    say();
    byId("invitations").hidden = byId("pace").hidden = true;
    await showEnding(this.game, this.table, standing, this.viewer);
  }
}

function showInvitations(seats) {
  byId("invitations").hidden = !seats.length;
  for (const { player, token } of seats) {
    const value = new URL(`#seat=${token}`, location.href).href;
    const link = make("input", { value, readOnly: true, onfocus: ({ target }) => target.select() });
    const row = make("div", { className: "row" }, make("label", {}, `${player} `, link));
    row.append(button("Copy", ({ target }) => copy(value, target)));
    byId("invitations").append(row);
  }
}

/** The first sentence that the spec has on each type of action. */
async function actionDescriptions(game) {
  const { schemas } = (await call("openapi.json", { shown: false })).components;
  const mapping = schemas[`${words(game.id)}Action`].discriminator.mapping;
  const sentence = (reference) => schemas[reference.split("/").at(-1)].description.split(/(?<=\.)\s/)[0];
  return new Map(Object.entries(mapping).map(([type, reference]) => [type, sentence(reference).replaceAll("`", "")]));
}
