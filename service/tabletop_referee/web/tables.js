// A game as this browser plays it. In a session it holds tokens; on a service without sessions, the state itself.
// Either way a position is named by its step.

import { call } from "./api.js";
import { forgetOldest, keep, recall } from "./saved.js";

const SECRET = "referee:secret";
const WAIT_SECONDS = 25;
const LONGEST_BATCH = 1000;

function randomText() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The secret is kept before it is used, so that an invitation whose reply was lost still opens in this browser. */
function join(session, invitation) {
  if (!localStorage.getItem(SECRET)) localStorage.setItem(SECRET, randomText());
  const body = { invitation, secret: localStorage.getItem(SECRET) };
  return call(`v1/sessions/${session}/join`, { body, shown: false });
}

/** A `standing` is the newest result, with its `step` and the seats that are `served` by the service's bots. */
class Table {
  constructor(record) {
    Object.assign(this, record);
  }

  save(changes) {
    keep(Object.assign(this, changes));
    return this;
  }

  playersOf(kind) {
    return this.seats.filter((seat) => seat.kind === kind).map((seat) => seat.player);
  }
}

class SessionTable extends Table {
  /** With no player, a token that reads what is public. A record of version 1 has only its seats' own. */
  tokenOf(player) {
    const own = this.seats.find((seat) => seat.player === player);
    return own?.token ?? this.spectator ?? this.seats[0].token;
  }

  sessionCall(suffix, player, options) {
    return call(`v1/sessions/${this.session}${suffix}`, { token: this.tokenOf(player), shown: false, ...options });
  }

  /** Take up the seats that are played here. */
  async sitDown() {
    for (const seat of this.seats) {
      if (seat.kind === "person" && !seat.token) seat.token = (await join(this.session, seat.invitation)).token;
    }
    return this.save();
  }

  async standing(player) {
    const result = this.noted(await this.sessionCall("", player));
    const { step, status, bots = [] } = result.session;
    const served = bots.map((seat) => seat.player);
    // The first release's page played its bots itself, and the game stood still without it.
    const unserved = this.playersOf("bot").filter((bot) => !served.includes(bot));
    if (!unserved.length || result.finished || status === "closed") return { ...result, step, served };
    await this.handToBot(unserved[0]);
    return this.standing(player);
  }

  /** Resolves once the game is past `step`. */
  async movedOn(step, player, signal) {
    const options = { waits: WAIT_SECONDS, signal };
    for (let session; !(session?.step > step);) {
      ({ session } = await this.sessionCall(`?after=${step}&wait=${WAIT_SECONDS}`, player, options));
    }
  }

  ask(route, player, step, fields, options) {
    const body = { session: this.session, step, ...fields };
    return call(`v1/games/${this.game}/${route}`, { body, token: this.tokenOf(player), ...options });
  }

  async act(step, action, options) {
    this.noted(await this.ask("adjudicate", action.player, step, { action }, options));
  }

  async handToBot(player) {
    await this.sessionCall("/seats", player, { body: { player, bot: "heuristic" } });
  }

  async takeBack(player) {
    const { token } = await this.sessionCall("/seats", player, { body: { player, reissue: true }, once: true });
    this.save({ seats: this.seats.map((seat) => (seat.player === player ? { ...seat, token } : seat)) });
  }

  /** Keep the newest receipt from before the seed was public, under the commitment and key that were first shown. */
  noted(result) {
    const { status, commitment, public_key, step, hash } = result.session;
    if (status === "open" && step > (this.receipt?.step ?? -1)) {
      this.save({ receipt: { commitment, public_key, ...this.receipt, step, hash } });
    }
    return result;
  }

  async log(player, after) {
    const page = await this.sessionCall(`/log?limit=1000${after < 0 ? "" : `&after=${after}`}`, player);
    return page.next_after ? [...page.entries, ...(await this.log(player, page.next_after))] : page.entries;
  }

  /** A spectator can only wait for a player's page to do it. */
  async close(step) {
    const token = this.host ?? this.seats[0]?.token;
    await (token ? this.sessionCall("/close", undefined, { body: {}, token }) : this.movedOn(step));
  }

  record() {
    return this.sessionCall("/export");
  }

  verify(record) {
    return call("v1/verify", { body: { ...record, receipt: this.receipt }, token: this.tokenOf(), waits: 30 });
  }
}

class OpenTable extends Table {
  #states = new Map();

  async sitDown() {
    return this;
  }

  async standing() {
    return { ...this.result, step: this.result.state.step, served: [] };
  }

  /** Nobody else can move it on. */
  movedOn() {
    return new Promise(() => {});
  }

  async ask(route, player, step, fields, options) {
    return this.#post(route, { state: await this.#stateAt(step), ...fields }, options);
  }

  #post(route, body, options) {
    return call(`v1/games/${this.game}/${route}`, { body, ...options });
  }

  /** Only the newest state is kept. With the same seed the same dice fall, so any other can be played again. */
  async #stateAt(step) {
    const { seed, steps, result } = this;
    const known = this.#states.set(result.state.step, result.state);
    const reach = async (route, body) => {
      const { state } = await this.#post(route, { ...body, seed }, { shown: false });
      known.set(state.step, state);
    };
    while (!known.has(step)) {
      const from = Math.max(...[...known.keys()].filter((each) => each < step));
      const actions =
        from < 0
          ? undefined
          : steps.slice(from + 1, Math.min(step, from + LONGEST_BATCH) + 1).map(({ input }) => input);
      if (actions) await reach("batch", { state: known.get(from), actions });
      else await reach("new", { ...steps[0].input, rules_version: result.rules_version });
    }
    return known.get(step);
  }

  async act(step, action, options) {
    const result = await this.ask("adjudicate", action.player, step, { action, seed: this.seed }, options);
    if (step === this.result.state.step) this.add("action", action, result);
  }

  add(kind, input, result) {
    this.steps.push({ step: result.state.step, kind, input, events: result.events, rolls: result.rolls });
    return this.save({ result });
  }

  async log(player, after) {
    return this.steps.slice(after + 1);
  }

  async close() {}

  async record() {
    return { game: this.game, seed: this.seed, entries: this.steps };
  }
}

/** `request` is the body of `new`, and `timing` holds the session's `move_seconds` and `on_timeout`, if it has a clock. */
export async function startTable(game, request, seats, timing) {
  forgetOldest();
  const route = `v1/games/${game.id}/new`;
  let opened;
  try {
    opened = await call("v1/sessions", { body: { blind_host: true, ...timing }, once: true, shown: false });
  } catch (problem) {
    if (problem.code !== "store-unavailable" || timing || seats.some((seat) => seat.kind === "link")) throw problem;
    const table = new OpenTable({ id: randomText(), game: game.id, seats, seed: randomText(), steps: [] });
    return table.add("new", request, await call(route, { body: { ...request, seed: table.seed }, shown: false }));
  }
  const { session, host_token: host } = opened;
  const bots = seats.filter(({ kind }) => kind === "bot").map(({ player, bot }) => ({ player, bot }));
  const body = { ...request, bots, session: session.id, client_seed: randomText() };
  const started = await call(route, { body, token: host });
  const invitationOf = ({ player }) => started.seats?.find((seat) => seat.player === player)?.invitation;
  return new SessionTable({
    id: session.id,
    session: session.id,
    game: game.id,
    seats: seats.map((seat) => ({ ...seat, invitation: invitationOf(seat) })),
    host,
    spectator: started.spectator_token,
    timing,
    receipt: { commitment: session.commitment, public_key: session.public_key },
  }).save();
}

export function reopenTable(id) {
  const record = recall(id);
  if (!record) throw new Error("This table was opened in another browser. To join it, ask its host for a seat's link.");
  return record.session ? new SessionTable(record) : new OpenTable(record);
}

/** A token, and an invitation, starts with its session's id and a dot. */
export function sessionOf(token) {
  const [session] = token.match(/^[0-9a-f]+(?=\.[!-~]+$)/) ?? [];
  if (!session) throw new Error("This is not a seat's link. Was it copied whole?");
  return session;
}

export async function acceptInvitation(invitation) {
  return joinTable((await join(sessionOf(invitation), invitation)).token);
}

/** Opens the table that a seat's or a spectator's token leads to. */
export async function joinTable(token) {
  const session = sessionOf(token);
  const read = (suffix) => call(`v1/sessions/${session}${suffix}`, { token, shown: false });
  // Of a deleted session, only the export is left.
  const {
    player,
    state,
    session: facts,
  } = await read("").catch(async (problem) => {
    if (problem.status !== 404) throw problem;
    return { session: await read("/export") };
  });
  if (state) throw new Error("This link holds the host's token, not a seat's.");
  const id = `${session}:${player ?? ""}`;
  const way = player ? { seats: [{ player, kind: "person", token }] } : { seats: [], spectator: token };
  return new SessionTable({ ...recall(id), id, session, game: facts.game, ...way }).save();
}
