// @ts-check
// What this browser keeps of its games: one record each, in localStorage.

/** @import { Action, Entry, Receipt, Result } from "./replies.js" */

/**
 * @typedef {object} Saved Version 3 of the format. Versions 1 and 2 had no `glance`, `sequel` or `share`.
 * @property {string} id The session's id, with `:` and the player for a guest. Random, without a session.
 * @property {string} game
 * @property {Seat[]} seats Those that this browser knows of.
 * @property {number} [version]
 * @property {number} [savedAt] In milliseconds since 1970.
 * @property {boolean} [isOver]
 * @property {Glance} [glance]
 * @property {Move} [unsent]
 * @property {Draft | null} [sequel] The campaign's next mission. It is null once that has been started.
 * @property {string} [session]
 * @property {string} [host] The blind host's token.
 * @property {string} [spectator] The spectators' token.
 * @property {Receipt} [receipt]
 * @property {Timing} [timing]
 * @property {string} [seed] Without a session, as are the next two.
 * @property {Entry[]} [steps]
 * @property {Result} [result] The newest, with its state.
 *
 * @typedef {object} Seat
 * @property {string} player
 * @property {"person" | "link" | "bot"} kind A `person` plays in this browser.
 * @property {string} [bot]
 * @property {string} [invitation]
 * @property {string} [token] In version 1 every seat had one, bots and guests too.
 * @property {string} [share] What this browser added to the seed when it took the seat.
 * @property {boolean} [isShared] The token came in a link, so someone else has held it.
 *
 * @typedef {object} Glance How the game stood when it was last heard of, for the lobby.
 * @property {number} step -1 before the deal.
 * @property {string[]} toAct
 * @property {string[]} [players]
 * @property {string} [board]
 * @property {string} [progress]
 * @property {string} [outcome]
 *
 * @typedef {object} Move A move that the referee has not answered. With a `player` and no `action`, a bot chooses it.
 * @property {number} step
 * @property {string} label
 * @property {Action} [action]
 * @property {string} [player]
 *
 * @typedef {object} Draft A game that the lobby is to set up.
 * @property {string} title
 * @property {Seat[]} seats
 * @property {object} campaign
 * @property {Record<string, unknown>} [options]
 * @property {Timing} [timing]
 *
 * @typedef {{move_seconds?: number, bank_seconds?: number, increment_seconds?: number, on_timeout?: string}} Timing
 */

const PREFIX = "referee:table:";
const VERSION = 3;
const MOST_FINISHED = 30;

/** @type {Glance} */
export const UNDEALT = { step: -1, toAct: [] };

/** @type {(id: string) => Saved | undefined} */
export function recall(id) {
  try {
    const record = JSON.parse(localStorage.getItem(PREFIX + id) ?? "");
    return Array.isArray(record.seats) ? upgraded(record) : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(record: Saved & {joined?: boolean}) => Saved} */
function upgraded({ joined, ...record }) {
  // In version 1 a guest came by a link that held the seat's token, and only `result` told of the end.
  const seats = joined ? record.seats.map((seat) => ({ ...seat, isShared: true })) : record.seats;
  return { isOver: record.result?.finished, ...record, seats };
}

/**
 * Change some fields of a record, and return it. The rest stay as they are stored, since another tab may have written.
 * @type {(record: Saved, changes?: Partial<Saved>) => Saved}
 */
export function keep(record, changes) {
  const kept = { savedAt: Date.now(), ...record, ...recall(record.id), ...changes, version: VERSION };
  localStorage.setItem(PREFIX + record.id, JSON.stringify(kept));
  return kept;
}

export const isKept = (/** @type {string} */ id) => localStorage.getItem(PREFIX + id) !== null;

export const forget = (/** @type {Saved} */ { id }) => localStorage.removeItem(PREFIX + id);

export function newestFirst() {
  const ids = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  return ids.flatMap((id) => recall(id) ?? []).sort((one, other) => Number(other.savedAt) - Number(one.savedAt));
}

/** A game or a campaign under way is never dropped, since its record may be the only way back in. */
export function forgetOldest() {
  const finished = newestFirst().filter(({ isOver, sequel }) => isOver && !sequel);
  finished.slice(MOST_FINISHED).forEach(forget);
}

/** @type {(record: Saved, kind: Seat["kind"]) => string[]} */
export const playersOf = ({ seats }, kind) => seats.filter((seat) => seat.kind === kind).map((seat) => seat.player);

/**
 * With no player, a token that reads what is public. A record of version 1 has only its seats' own.
 * @type {(record: Saved, player?: string) => string | undefined}
 */
export function tokenOf({ seats, spectator }, player) {
  return seats.find((seat) => seat.player === player)?.token ?? spectator ?? seats[0]?.token;
}

export const addressOf = (/** @type {Saved} */ { id }) => `#table=${encodeURIComponent(id)}`;

export function randomText() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
