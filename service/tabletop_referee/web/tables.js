// @ts-check
// The ways to a table: starting one, opening one that is kept, and following a link or a rematch.

import { call } from "./api.js";
import { forgetOldest, isKept, keep, newestFirst, randomText, recall, UNDEALT } from "./saved.js";
import { join, SessionTable } from "./session.js";
import { StatelessTable } from "./stateless.js";

/** @import { Result } from "./replies.js" */
/** @import { Saved, Seat, Timing } from "./saved.js" */
/** @typedef {SessionTable | StatelessTable} Table */
/**
 * @typedef {Result & {step: number, served: string[]}} Standing The newest result, with its `step`, which is -1 until
 * the deal, and the seats that are `served` by the service's bots.
 */

/**
 * `request` is the body of `new`.
 * @type {(game: string, request: Record<string, unknown>, seats: Seat[], timing?: Timing) => Promise<Table>}
 */
export async function startTable(game, request, seats, timing) {
  forgetOldest();
  let opened;
  try {
    opened = await call("v1/sessions", { body: { blind_host: true, ...timing }, once: true, shown: false });
  } catch (/** @type {any} */ problem) {
    if (problem.code !== "store-unavailable" || timing || seats.some((seat) => seat.kind === "link")) throw problem;
    return StatelessTable.start(game, request, seats);
  }
  const { id, commitment, public_key } = opened.session;
  const host = opened.host_token;
  const bots = seats.filter(({ kind }) => kind === "bot").map(({ player, bot }) => ({ player, bot }));
  const body = { ...request, bots, session: id, client_seed: randomText() };
  /** @type {{seats?: Seat[], spectator_token: string}} */
  const { seats: invited = [], spectator_token: spectator } = await call(`v1/games/${game}/new`, { body, token: host });
  const withInvitations = seats.map((seat) => ({ ...seat, ...invited.find(({ player }) => player === seat.player) }));
  const receipt = { commitment, public_key };
  return new SessionTable(
    keep({ id, session: id, game, seats: withInvitations, host, spectator, timing, receipt, glance: UNDEALT }),
  );
}

export const tableOf = (/** @type {Saved} */ saved) => new (saved.session ? SessionTable : StatelessTable)(saved);

export function reopenTable(/** @type {string} */ id) {
  const saved = recall(id);
  if (saved) return tableOf(saved);
  const cause = isKept(id) ? "The saved record of this table is damaged" : "This table was opened in another browser";
  throw new Error(`${cause}. To join it, ask its host for a seat's link.`);
}

/** A token, and an invitation, starts with its session's id and a dot. */
export function sessionOf(/** @type {string} */ token) {
  const [session] = token.match(/^[0-9a-f]+(?=\.[!-~]+$)/) ?? [];
  if (!session) throw new Error("This is not a link to a game. Was it copied whole?");
  return session;
}

/** The table at which this browser already plays a seat that passes the test. */
export function tableWith(/** @type {(seat: Seat) => boolean} */ isIt) {
  const saved = newestFirst().find(({ seats }) => seats.some((seat) => seat.kind === "person" && isIt(seat)));
  return saved && tableOf(saved);
}

export async function acceptInvitation(/** @type {string} */ invitation) {
  const { seat, session } = await join(sessionOf(invitation), invitation);
  const { id, game, commitment, public_key } = session;
  const saved = { id: `${id}:${seat.player}`, session: id, game, seats: [seat], receipt: { commitment, public_key } };
  return new SessionTable(keep(saved, { seats: [seat], glance: UNDEALT }));
}

/** Opens the table that a seat's or a spectator's token leads to. */
export async function followToken(/** @type {string} */ token) {
  const session = sessionOf(token);
  const read = (/** @type {string} */ suffix) => call(`v1/sessions/${session}${suffix}`, { token, shown: false });
  const found = await read("").catch(async (problem) => {
    // Of a deleted session, only the export is left.
    if (problem.status !== 404) throw problem;
    return { session: await read("/export") };
  });
  const { player, state } = found;
  if (state) throw new Error("This link is the host's own, and leads to no seat.");
  /** @type {Pick<Saved, "seats" | "spectator">} */
  const way = player ? { seats: [{ player, kind: "person", token, isShared: true }] } : { seats: [], spectator: token };
  return new SessionTable(keep({ id: `${session}:${player ?? ""}`, session, game: found.session.game, ...way }, way));
}
