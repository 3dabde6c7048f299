// @ts-check
// A game on a service without sessions. The browser holds the state itself, and plays the bots.

import { call } from "./api.js";
import { keep, randomText, UNDEALT } from "./saved.js";

/** @import { Options } from "./api.js" */
/** @import { Action, Entry, Result, View } from "./replies.js" */
/** @import { Saved, Seat } from "./saved.js" */
/** @import { Standing } from "./tables.js" */
/** @typedef {Result & {state: View}} OpenResult */
/** @typedef {Saved & {seed: string, steps: Entry[], result: OpenResult}} OpenSaved */

const LONGEST_BATCH = 1000;

/** @type {(kind: string, input: Entry["input"], result: OpenResult) => Entry} */
const entryOf = (kind, input, { state, events, rolls }) => ({ step: state.step, kind, input, events, rolls });

export class StatelessTable {
  /** @type {Map<number, View>} */
  #states = new Map();

  constructor(/** @type {Saved} */ saved) {
    this.saved = /** @type {OpenSaved} */ (saved);
  }

  /** `request` is the body of `new`. */
  static async start(/** @type {string} */ game, /** @type {Entry["input"]} */ request, /** @type {Seat[]} */ seats) {
    const seed = randomText();
    const result = await call(`v1/games/${game}/new`, { body: { ...request, seed }, shown: false });
    const steps = [entryOf("new", request, result)];
    return new StatelessTable(keep({ id: randomText(), game, seats, seed, steps, result, glance: UNDEALT }));
  }

  save(/** @type {Partial<Saved>} */ changes) {
    this.saved = /** @type {OpenSaved} */ (keep(this.saved, { ...changes, savedAt: Date.now() }));
  }

  async sitDown() {}

  /** @type {() => Promise<Standing>} */
  async standing() {
    const { result } = this.saved;
    return { ...result, step: result.state.step, served: [] };
  }

  /** Nobody else can move it on. */
  changedSince() {
    return new Promise(() => {});
  }

  /** @type {(route: string, player: string | undefined, step: number, fields: object, options?: Options) => Promise<any>} */
  async ask(route, player, step, fields, options) {
    return call(`v1/games/${this.saved.game}/${route}`, {
      body: { state: await this.#stateAt(step), ...fields },
      ...options,
    });
  }

  /** Only the newest state is kept. With the same seed the same dice fall, so any other can be played again. */
  async #stateAt(/** @type {number} */ step) {
    const { game, seed, steps, result } = this.saved;
    const known = this.#states.set(result.state.step, result.state);
    const reach = async (/** @type {string} */ route, /** @type {object} */ body) => {
      const { state } = await call(`v1/games/${game}/${route}`, { body: { ...body, seed }, shown: false });
      known.set(state.step, state);
    };
    while (!known.has(step)) {
      const from = Math.max(-1, ...[...known.keys()].filter((each) => each < step));
      const actions = steps.slice(from + 1, Math.min(step, from + LONGEST_BATCH) + 1).map(({ input }) => input);
      if (from < 0) await reach("new", { ...steps[0].input, rules_version: result.rules_version });
      else await reach("batch", { state: known.get(from), actions });
    }
    return known.get(step);
  }

  /** @type {(step: number, action: Action, options: Options) => Promise<void>} */
  async act(step, action, options) {
    const result = await this.ask("adjudicate", action.player, step, { action, seed: this.saved.seed }, options);
    if (step !== this.saved.result.state.step) return;
    this.save({ result, steps: [...this.saved.steps, entryOf("action", action, result)] });
  }

  /** @type {(player: string | undefined, after: number) => Promise<Entry[]>} */
  async log(player, after) {
    return this.saved.steps.slice(after + 1);
  }
}
