// A game as this browser keeps it. In a session it holds tokens; on a service without sessions, the state itself.
//
// `seats` lists each `player` that the browser knows of, with its `kind`: `person` (here), `bot` or `link`.

import { call } from "./api.js";

const PREFIX = "referee:table:";
const MOST_KEPT = 30;

function randomText() {
  return [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

class Table {
  constructor(saved) {
    Object.assign(this, saved);
  }

  static savedAs(id) {
    return JSON.parse(localStorage.getItem(PREFIX + id));
  }

  save() {
    localStorage.setItem(PREFIX + this.id, JSON.stringify({ ...this, version: 1, savedAt: Date.now() }));
    return this;
  }

  playersOf(kind) {
    return this.seats.filter((seat) => seat.kind === kind).map((seat) => seat.player);
  }

  /** The log after a step, with only what `viewer` may see. */
  async entries(viewer, after) {
    const seen = (item) => !item.seen_by || item.seen_by.includes(viewer);
    const entries = await this.log(viewer, after);
    return entries.map((entry) => ({ ...entry, events: entry.events.filter(seen), rolls: entry.rolls.filter(seen) }));
  }
}

class SessionTable extends Table {
  /** A spectator borrows the first seat's token, since the host's would bring every secret. */
  tokenOf(player) {
    return (this.seats.find((seat) => seat.player === player) ?? this.seats[0]).token;
  }

  sessionCall(suffix, player, options) {
    return call(`v1/sessions/${this.session}${suffix}`, { token: this.tokenOf(player), shown: false, ...options });
  }

  async standing(player) {
    return this.noted(await this.sessionCall("", player));
  }

  ask(route, player, standing, fields, shown) {
    const body = { sealed_state: standing.sealed_state, ...fields };
    return call(`v1/games/${this.game}/${route}`, { body, token: this.tokenOf(player), shown });
  }

  async act(standing, action, shown) {
    try {
      this.noted(await this.ask("adjudicate", action.player, standing, { action }, shown));
    } catch (problem) {
      // Where several seats act at once, another may have got in first.
      const stillWanted = standing.to_act.length > 1 && problem.current?.to_act.includes(action.player);
      if (!stillWanted) throw problem;
      await this.act(problem.current, action, shown);
    }
  }

  /** Keep the newest receipt from before the seed was public, under the commitment that was first shown. */
  noted(result) {
    const { status, commitment, step, hash } = result.session;
    if (status === "open" && step > (this.receipt?.step ?? -1)) {
      this.receipt = { commitment, ...this.receipt, step, hash };
      this.save();
    }
    return result;
  }

  async log(player, after) {
    const page = await this.sessionCall(`/log?limit=1000${after < 0 ? "" : `&after=${after}`}`, player);
    return page.next_after ? [...page.entries, ...(await this.log(player, page.next_after))] : page.entries;
  }

  async record() {
    await this.sessionCall("/close", undefined, { body: {} });
    return this.sessionCall("/export");
  }
}

class OpenTable extends Table {
  async standing() {
    return this.result;
  }

  ask(route, player, standing, fields, shown) {
    return call(`v1/games/${this.game}/${route}`, { body: { state: standing.state, ...fields }, shown });
  }

  async act(standing, action, shown) {
    const result = await this.ask("adjudicate", action.player, standing, { action, seed: this.seed }, shown);
    this.add("action", action, result);
  }

  add(kind, input, result) {
    this.result = result;
    this.steps.push({ step: result.state.step, kind, input, events: result.events, rolls: result.rolls });
    return this.save();
  }

  async log(player, after) {
    return this.steps.slice(after + 1);
  }

  async record() {
    return { game: this.game, seed: this.seed, entries: this.steps };
  }
}

/** `request` is the body of `new`. */
export async function startTable(game, request, seats) {
  forgetOldest();
  const route = `v1/games/${game.id}/new`;
  let opened;
  try {
    opened = await call("v1/sessions", { body: {}, tries: 1, shown: false });
  } catch (problem) {
    if (problem.code !== "store-unavailable" || seats.some((seat) => seat.kind === "link")) throw problem;
    const table = new OpenTable({ id: randomText(), game: game.id, seats, seed: randomText(), steps: [] });
    return table.add("new", request, await call(route, { body: { ...request, seed: table.seed }, shown: false }));
  }
  const { session, host_token: token } = opened;
  const body = { ...request, session: session.id, client_seed: randomText() };
  const started = await call(route, { body, token, shown: !game.has_secrets });
  return new SessionTable({
    id: session.id,
    session: session.id,
    game: game.id,
    seats: seats.map((seat, index) => ({ ...seat, token: started.seats[index].token })),
    receipt: { commitment: session.commitment },
  }).save();
}

export function reopenTable(id) {
  const saved = Table.savedAs(id);
  if (!saved) throw new Error("This table was opened in another browser. To join it, ask its host for a seat's link.");
  return saved.session ? new SessionTable(saved) : new OpenTable(saved);
}

/** A seat token starts with its session's id and a dot. */
export async function joinTable(token) {
  const session = token.replace(/[^0-9a-f].*/s, "");
  if (!session || !/^[!-~]+$/.test(token)) throw new Error("This is not a seat's link. Was it copied whole?");
  const { player, session: facts } = await call(`v1/sessions/${session}`, { token });
  if (!player) throw new Error("This link holds the host's token, not a seat's.");
  const id = `${session}:${player}`;
  const seats = [{ player, kind: "person", token }];
  return new SessionTable({ ...Table.savedAs(id), id, session, game: facts.game, seats, joined: true });
}

function forgetOldest() {
  const ids = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  ids.sort((one, other) => Table.savedAs(other).savedAt - Table.savedAs(one).savedAt);
  for (const id of ids.slice(MOST_KEPT)) localStorage.removeItem(PREFIX + id);
}
