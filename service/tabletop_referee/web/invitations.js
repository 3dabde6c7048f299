// @ts-check
// Before the deal: a guest's invitation, and the table while it fills.

import { agreed, button, buttons, byId, copy, listed, make, quiet, refill, warning } from "./dom.js";
import { attempt, loadRules, notify } from "./rules.js";
import { playersOf, recall } from "./saved.js";
import { acceptInvitation, sessionOf } from "./tables.js";

/** @import { Children } from "./dom.js" */
/** @import { Game, Session } from "./replies.js" */
/** @import { SessionTable } from "./session.js" */

const THIS_MACHINE = /^(localhost|.*\.localhost|127\..*|\[::1\]|0\.0\.0\.0)$/;

export const showDoor = (/** @type {Children} */ ...content) => refill(byId("door"), content);

/** A link to this page, with a button that copies it. */
export function linkField(/** @type {string} */ label, /** @type {Record<string, string>} */ parts) {
  const value = new URL(`#${new URLSearchParams(parts)}`, location.href).href;
  const field = make("input", { value, readOnly: true, onfocus: () => field.select() });
  /** @type {HTMLElement} */
  const copier = button("Copy", () => copy(value, copier), { ariaLabel: `Copy: ${label}` });
  return make("div", { className: "row address" }, make("label", {}, `${label} `, field), copier);
}

export function localWarning() {
  const text = `A link to ${location.hostname} works only on this computer. For others, open this page by an address that they can reach.`;
  return THIS_MACHINE.test(location.hostname) && warning(text);
}

/**
 * Resolves to the table once the seat has been taken. That needs a press, since mail scanners and previews load links
 * too. The `player` and the `game` are only what the link says, and older links name neither.
 * @type {(invitation: string, player?: string, game?: Game) => Promise<SessionTable>}
 */
export function offerSeat(invitation, player, game) {
  const isOwn = recall(sessionOf(invitation))?.host;
  if (game) loadRules(game).catch(notify);
  return new Promise((resolve) => {
    const take = attempt(async () => {
      resolve(await acceptInvitation(invitation));
      showDoor();
    });
    showDoor(
      make("h2", {}, `You are invited to ${game?.name ?? "a game"}`),
      game && make("p", {}, game.summary),
      isOwn && warning("You made this link for someone else. If you take the seat here, they cannot."),
      buttons(button(player ? `Take ${player}'s seat` : "Take the seat", take, { className: "primary" })),
      quiet("The seat stays with this browser, so open the link where you mean to play."),
    );
  });
}

/** The links of the guests who have yet to come. A record of version 1 has their tokens in place of invitations. */
export function guestLinks(/** @type {SessionTable} */ { saved }, /** @type {string[] | undefined} */ awaiting) {
  const guests = saved.seats.filter(
    ({ player, kind, token }) => kind === "link" && (token || awaiting?.includes(player)),
  );
  return new Map(
    guests.map(({ player, invitation, token = "" }) => [
      player,
      linkField(`Link for ${player}`, invitation ? { player, game: saved.game, invitation } : { seat: token }),
    ]),
  );
}

/**
 * Who has come and who is awaited, with what the host can do about it.
 * @type {(game: Game, table: SessionTable, session: Session, refresh: () => void) => void}
 */
export function showGathering(game, table, { players = [], awaiting = [], bots = [] }, refresh) {
  const links = guestLinks(table, awaiting);
  /** @type {(label: string, question: string, deed: () => Promise<void>) => HTMLElement} */
  const asking = (label, question, deed) => {
    const ask = async () => {
      if (!(await agreed(question, label))) return;
      await deed();
      // A new link reads like the old one.
      showDoor();
      refresh();
    };
    return button(label, attempt(ask), { className: "link" });
  };
  const hostsDeeds = (/** @type {string} */ player) =>
    make(
      "div",
      { className: "extras" },
      asking(`Replace ${player}'s link`, "The old link stops working, and whoever has used it loses the seat.", () =>
        table.replaceInvitation(player),
      ),
      awaiting.includes(player) &&
        asking(`Seat a bot for ${player}`, `Play without ${player}?`, () => table.seatBot(player)),
    );
  const row = (/** @type {string} */ player) => {
    const isBot = bots.some((seat) => seat.player === player);
    const presence = awaiting.includes(player) ? "has not come yet" : isBot ? "is a bot" : "✓ has come";
    const isGuest = playersOf(table.saved, "link").includes(player);
    const name = make("p", {}, make("bdi", {}, player), ` ${presence}`);
    return make("li", {}, name, links.get(player), isGuest && hostsDeeds(player));
  };
  showDoor(
    make("h2", {}, `Waiting for ${listed(awaiting)}`),
    quiet(links.size && "Send each player their link. ", `${game.name} begins when every seat is taken.`),
    make("ul", {}, players.map(row)),
    links.size && localWarning(),
    table.saved.seats.length &&
      buttons(asking("Call the game off", "Close this table for everyone?", () => table.close())),
  );
}
