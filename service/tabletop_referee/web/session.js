// @ts-check
// A game that is played in a session. The browser holds tokens, and names a position by its step.

import { call } from "./api.js";
import { keep, playersOf, randomText, tokenOf } from "./saved.js";

/** @import { Options } from "./api.js" */
/** @import { Action, Entry, Proposal, Result, Session } from "./replies.js" */
/** @import { Saved, Seat } from "./saved.js" */
/** @import { Standing } from "./tables.js" */

const SECRET = "referee:secret";
const SHARE = "referee:share:";
export const WAIT_SECONDS = 25;

/** Random text under this key, made the first time that it is asked for. */
function lasting(/** @type {string} */ key) {
  const text = localStorage.getItem(key) ?? randomText();
  localStorage.setItem(key, text);
  return text;
}

/**
 * Take a seat, and add this browser's share to the seed. The secret and the share are kept before they are sent, so
 * that the same request can be made again, after a lost reply or from a link that is opened twice.
 * @type {(session: string, invitation: string) => Promise<{seat: Seat, session: Session}>}
 */
export async function join(session, invitation) {
  const body = { invitation, secret: lasting(SECRET), share: lasting(SHARE + session) };
  const { player, token, ...reply } = await call(`v1/sessions/${session}/join`, { body, shown: false, keyless: true });
  return { seat: { player, kind: "person", invitation, token, share: body.share }, session: reply.session };
}

/** What can change while a session is waited on. */
function outlineOf(/** @type {Result} */ { session, rematch }) {
  const { step, awaiting, proposals, rolled_back: isStopped, clocks = [] } = session ?? {};
  return JSON.stringify([
    step,
    awaiting,
    proposals,
    isStopped,
    clocks.map((clock) => clock.deadline),
    rematch?.session,
  ]);
}

export class SessionTable {
  constructor(/** @type {Saved} */ saved) {
    this.saved = saved;
  }

  save(/** @type {Partial<Saved>} */ changes) {
    this.saved = keep(this.saved, { ...changes, savedAt: Date.now() });
  }

  #changeSeat(/** @type {string} */ player, /** @type {Partial<Seat>} */ changes) {
    this.save({ seats: this.saved.seats.map((seat) => (seat.player === player ? { ...seat, ...changes } : seat)) });
  }

  /** @type {(suffix: string, player?: string, options?: Options) => Promise<any>} */
  #call(suffix, player, options) {
    const token = tokenOf(this.saved, player);
    return call(`v1/sessions/${this.saved.session}${suffix}`, { token, shown: false, ...options });
  }

  /** Take the seats that are played here, and hold the referee to what it showed last time. */
  async sitDown() {
    for (const { player, kind, token, invitation } of this.saved.seats) {
      if (kind !== "person" || token || !invitation) continue;
      this.#changeSeat(player, (await join(String(this.saved.session), invitation)).seat);
    }
    if (!this.saved.isOver) await this.#showReceipt();
  }

  /** @type {(player?: string) => Promise<Standing>} */
  async standing(player) {
    const result = await this.#read("", player);
    const { step = -1, status, awaiting, bots = [] } = result.session;
    const served = bots.map((seat) => seat.player);
    // A record of version 1 has bots that the page played itself.
    const [unserved] = playersOf(this.saved, "bot").filter((bot) => !served.includes(bot));
    if (!unserved || result.finished || status === "closed" || awaiting?.length) return { ...result, step, served };
    await this.handToBot(unserved);
    return this.standing(player);
  }

  /** @type {(standing: Standing, player: string | undefined, signal: AbortSignal) => Promise<void>} */
  async changedSince(standing, player, signal) {
    const wait = () =>
      this.#read(`?after=${standing.step}&wait=${WAIT_SECONDS}`, player, { waits: WAIT_SECONDS, signal });
    while (outlineOf(await wait()) === outlineOf(standing));
  }

  /**
   * Read the session. If its log has fallen behind the receipt, the referee is shown that, and stops the game.
   * @type {(query: string, player?: string, options?: Options) => Promise<Result & {session: Session}>}
   */
  async #read(query, player, options) {
    const { step: known = -1, hash: knownHash } = this.saved.receipt ?? {};
    const result = await this.#call(query, player, options);
    const { step = -1, hash, rolled_back: isStopped } = result.session;
    const hasFallen = step < known || (step === known && hash !== knownHash);
    if (hasFallen && !isStopped) return { ...result, ...(await this.#showReceipt()) };
    this.#keepReceipt(result.session);
    return result;
  }

  async #showReceipt() {
    const { receipt } = this.saved;
    return receipt?.mac && this.#call("/receipts", undefined, { body: receipt });
  }

  /** Keep the newest receipt from before the seed was public, under the commitment and key that were first shown. */
  #keepReceipt(
    /** @type {Session} */ { status, commitment, public_key, step = -1, hash, mac, rolled_back: isStopped },
  ) {
    if (status === "open" && !isStopped && step > (this.saved.receipt?.step ?? -1)) {
      this.save({ receipt: { commitment, public_key, ...this.saved.receipt, step, hash, mac } });
    }
  }

  /** @type {(route: string, player: string | undefined, step: number, fields: object, options?: Options) => Promise<any>} */
  ask(route, player, step, fields, options) {
    const { game, session } = this.saved;
    const request = { body: { session, step, ...fields }, token: tokenOf(this.saved, player), ...options };
    return call(`v1/games/${game}/${route}`, request);
  }

  /** @type {(step: number, action: Action, options: Options) => Promise<void>} */
  async act(step, action, options) {
    this.#keepReceipt((await this.ask("adjudicate", action.player, step, { action }, options)).session);
  }

  /** @type {(player: string, step: number | undefined, proposal: Pick<Proposal, "kind" | "to">, agree?: boolean) => Promise<Result>} */
  propose(player, step, { kind, to }, agree = true) {
    return this.#call("/proposals", player, { body: { kind, to, agree, step }, shown: true });
  }

  async handToBot(/** @type {string} */ player) {
    await this.#call("/seats", player, { body: { player, bot: "heuristic" } });
  }

  async takeBack(/** @type {string} */ player) {
    await this.#call("/seats", player, { body: { player, take_back: true } });
  }

  /** The host may do this and the next until the deal. */
  async replaceInvitation(/** @type {string} */ player) {
    const body = { player, reissue: true, secret: randomText() };
    const { invitation } = await this.#call("/seats", undefined, { body, token: this.saved.host });
    this.#changeSeat(player, { invitation });
  }

  async seatBot(/** @type {string} */ player) {
    await this.#call("/seats", undefined, { body: { player, bot: "heuristic" }, token: this.saved.host });
    this.#changeSeat(player, { kind: "bot", invitation: undefined });
  }

  /** @type {(player: string | undefined, after: number) => Promise<Entry[]>} */
  async log(player, after) {
    const page = await this.#call(`/log?limit=1000${after < 0 ? "" : `&after=${after}`}`, player);
    return page.next_after ? [...page.entries, ...(await this.log(player, page.next_after))] : page.entries;
  }

  async close() {
    const { host, seats } = this.saved;
    await this.#call("/close", seats[0]?.player, { body: {}, ...(host && { token: host }) });
  }

  /** @type {() => Promise<{entries: Entry[]}>} */
  record() {
    return this.#call("/export");
  }

  verify(/** @type {object} */ record) {
    return call("v1/verify", {
      body: { ...record, receipt: this.saved.receipt },
      token: tokenOf(this.saved),
      waits: 30,
    });
  }
}
