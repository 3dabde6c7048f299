// @ts-check
// The same game again, with the seats rotated. Online, everyone must agree to it, and nobody needs a new link.

import { peopleAt } from "./agreements.js";
import { call } from "./api.js";
import { button, buttons, fill, listed, make, pause, refill } from "./dom.js";
import { newScreen } from "./guard.js";
import { attempt } from "./rules.js";
import { addressOf, keep, playersOf, UNDEALT } from "./saved.js";
import { SessionTable } from "./session.js";
import { startTable } from "./tables.js";

/** @import { Rematch } from "./replies.js" */
/** @import { Saved } from "./saved.js" */
/** @import { OpenSaved } from "./stateless.js" */
/** @import { Table } from "./tables.js" */

// A closed session cannot be waited on.
const POLL_MILLISECONDS = 3000;

const open = (/** @type {Saved} */ saved) => (location.hash = addressOf(saved));

/** @type {(table: Table, label: string, place: HTMLElement) => Promise<void>} */
export async function offerRematch(table, label, place) {
  if (!(table instanceof SessionTable)) {
    return void fill(
      place,
      buttons(
        button(
          label,
          attempt(() => startAgain(table.saved)),
        ),
      ),
    );
  }
  const people = playersOf(table.saved, "person");
  let standing = await table.standing(people[0]);
  // A player's other device must not take the new seat, so only the page that agreed follows unasked, and spectators'.
  let isFollowing = !people.length && !standing.rematch;
  let lookAgain = () => {};
  while (!standing.rematch) {
    const { agreed = [] } = standing.session?.proposals?.find(({ kind }) => kind === "rematch") ?? {};
    const asked = peopleAt(standing).filter((player) => !agreed.includes(player));
    if (!asked.length && !people.length) return;
    const askedHere = people.filter((player) => !agreed.includes(player));
    const agree = async () => {
      isFollowing = true;
      for (const player of askedHere) await table.propose(player, undefined, { kind: "rematch" });
      lookAgain();
    };
    const news = `${listed(agreed)} would like a rematch. It is up to ${listed(asked)}.`;
    const answer = button(agreed.length ? "Agree to the rematch" : label, attempt(agree));
    const content = [agreed.length && make("p", { role: "alert" }, news), askedHere.length && buttons(answer)];
    if (refill(place, content) && agreed.length) {
      place.scrollIntoView({ block: "nearest" });
      newScreen({ unasked: true });
    }
    await Promise.race([pause(POLL_MILLISECONDS), new Promise((resolve) => (lookAgain = () => resolve(undefined)))]);
    standing = await table.standing(people[0]);
  }
  if (isFollowing) await follow(table.saved);
  else
    fill(
      place,
      buttons(
        button(
          "Go to the rematch",
          attempt(() => follow(table.saved)),
        ),
      ),
    );
}

/** Everyone keeps their part in the new session: host, seat or spectator. */
async function follow(/** @type {Saved} */ { id, game, session: last, seats, timing, ...saved }) {
  const people = seats.filter(({ kind }) => kind === "person");
  const tokens = [...people.map(({ token }) => token), saved.host ?? saved.spectator].filter(Boolean);
  const replies = await Promise.all(tokens.map((token) => call(`v1/sessions/${last}`, { token, shown: false })));
  /** @type {Rematch[]} */
  const ways = replies.map(({ rematch }) => rematch);
  const { session, host_token: host, spectator_token: spectator } = ways[ways.length - 1];
  const invited = people.map(({ player, kind }, index) => ({ player, kind, invitation: ways[index].invitation }));
  open(
    keep({
      id: id.replace(String(last), session),
      session,
      game,
      seats: invited,
      host,
      spectator,
      timing,
      glance: UNDEALT,
    }),
  );
}

async function startAgain(/** @type {OpenSaved} */ { game, seats: [first, ...others], steps }) {
  const seats = [...others, first];
  open((await startTable(game, { ...steps[0].input, players: seats.map(({ player }) => player) }, seats)).saved);
}
