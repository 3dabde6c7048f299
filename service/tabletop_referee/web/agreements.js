// @ts-check
// Offering and answering a draw, an abort and a take-back. People who share a screen answer together.

import { actorOf } from "./account.js";
import { button, buttons, byId, listed, make, refill } from "./dom.js";
import { newScreen } from "./guard.js";
import { revealControls } from "./moves.js";
import { attempt } from "./rules.js";
import { playersOf } from "./saved.js";
import { asking } from "./seats.js";

/** @import { Entry, Proposal } from "./replies.js" */
/** @import { SessionTable } from "./session.js" */
/** @import { Standing } from "./tables.js" */

/** The players with a say in proposals. A person keeps it while a bot plays for them. */
export function peopleAt(/** @type {Standing | undefined} */ standing) {
  const bots = (standing?.session?.bots ?? []).filter((seat) => !seat.has_person).map((seat) => seat.player);
  return (standing?.view?.players ?? []).filter((player) => !bots.includes(player));
}

export class Agreements {
  /** @type {Standing | undefined} */
  #standing;
  /** @type {Entry[]} */
  #entries = [];

  constructor(/** @type {SessionTable} */ table) {
    this.table = table;
  }

  /** Buttons outlast the step that they were made at, so they read the newest from here when they are pressed. */
  update(/** @type {Standing} */ standing, /** @type {Entry[]} */ entries) {
    this.#standing = standing;
    this.#entries = entries;
    const here = playersOf(this.table.saved, "person");
    const { resigned = [] } = standing.view ?? {};
    const takeBack = (/** @type {string} */ player) => [
      make("p", {}, `A bot is playing for ${player}.`),
      buttons(
        button(
          here.length > 1 ? `Take ${player}'s seat back` : "Take my seat back",
          attempt(() => this.table.takeBack(player)),
        ),
      ),
    ];
    const served = here.filter((player) => standing.served.includes(player) && !resigned.includes(player));
    const proposals = (standing.session?.proposals ?? []).map((proposal) => this.#card(proposal));
    if (refill(byId("offers"), served.map(takeBack), proposals)) {
      newScreen({ unasked: true });
      revealControls();
    }
  }

  /** The people who are still in the game. */
  get #people() {
    return peopleAt(this.#standing).filter((player) => !this.#standing?.view?.resigned?.includes(player));
  }

  get #peopleHere() {
    return playersOf(this.table.saved, "person").filter((player) => this.#people.includes(player));
  }

  /** @type {(players: string[], proposal: Pick<Proposal, "kind" | "to">, agree?: boolean) => Promise<void>} */
  async #post(players, proposal, agree) {
    let step = this.#standing?.step ?? 0;
    for (const player of players) {
      const { session } = await this.table.propose(player, step, proposal, agree);
      if (!session?.proposals?.some(({ kind }) => kind === proposal.kind)) return;
      step = session.step ?? step;
    }
  }

  #card(/** @type {Proposal} */ proposal) {
    const { kind, to, agreed } = proposal;
    const wish = {
      draw: "a draw",
      abort: "to call the game off",
      undo: `to take back the moves after step ${to}`,
      rematch: "a rematch",
    };
    const asked = this.#people.filter((player) => !agreed.includes(player));
    const askedHere = this.#peopleHere.filter((player) => asked.includes(player));
    /** @type {(label: string, players: string[], agree: boolean) => HTMLElement | 0} */
    const answer = (label, players, agree) =>
      players.length &&
      button(
        label,
        attempt(() => this.#post(players, proposal, agree)),
      );
    return [
      make(
        "p",
        { role: "alert" },
        make("b", {}, `${listed(agreed)} would like ${wish[kind]}. `),
        `It is up to ${listed(asked)}.`,
      ),
      askedHere.length
        ? buttons(answer("Agree", askedHere, true), answer("Decline", askedHere.slice(0, 1), false))
        : buttons(answer("Withdraw", this.#peopleHere.slice(0, 1), false)),
    ];
  }

  /** Undo, while the newest move can be taken back with nobody's consent. */
  undoButton() {
    const free = () => this.#standing?.session?.undo_alone;
    const undo = async () => {
      const { player, to } = free() ?? {};
      if (player) await this.#post([player], { kind: "undo", to });
    };
    return this.#peopleHere.includes(free()?.player ?? "") && button("Undo", attempt(undo), { className: "link" });
  }

  /** What `player` can propose to the other people. */
  offersBy(/** @type {string | undefined} */ player) {
    const others = this.#people.filter((other) => other !== player);
    if (!player || !others.length) return [];
    const need = `${listed(others)} must agree.`;
    const propose = (/** @type {Proposal["kind"]} */ kind) => this.#post([player], { kind });
    const undo = () => this.#post([player], { kind: "undo", to: this.#beforeLastMoveBy(player) });
    return [
      this.#beforeLastMoveBy(player) !== undefined &&
        asking("Ask for a take-back", `Go back to before ${player}'s last move? ${need}`, undo),
      asking("Offer a draw", `End the game with everyone level? ${need}`, () => propose("draw")),
      asking("Call the game off", `End the game with no result? ${need}`, () => propose("abort")),
    ];
  }

  /** The step before the player's newest move that has not been taken back. */
  #beforeLastMoveBy(/** @type {string} */ player) {
    let limit = Infinity;
    for (const entry of this.#entries.toReversed()) {
      if (entry.step > limit) continue;
      if (entry.kind === "action" && actorOf(entry) === player) return entry.step - 1;
      const restored = entry.events.find(({ type }) => type === "restored");
      if (restored) limit = Number(restored.to ?? -1);
    }
    return undefined;
  }
}
