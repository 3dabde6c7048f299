// @ts-check
// The address says what to show. `#invitation=`, `#seat=` and `#watch=` lead into a game, and `#table=` reopens one that
// this browser keeps. `#after=` sets up the mission that follows one, and nothing sets up any game.

import { call } from "./api.js";
import { button, byId, make } from "./dom.js";
import { offerSeat } from "./invitations.js";
import { runLobby } from "./lobby.js";
import { Play } from "./play.js";
import { notify } from "./rules.js";
import { addressOf, recall } from "./saved.js";
import { followToken, reopenTable, tableWith } from "./tables.js";

/** @import { Game } from "./replies.js" */

async function findTable(/** @type {Game[]} */ games) {
  const address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (address.table) return reopenTable(address.table);
  const isLink = ["invitation", "seat", "watch"].some((part) => part in address);
  const table = await (isLink ? followLink(address, games) : runLobby(games, recall(address.after)));
  // A link's token stays out of the address bar and of Back.
  history[isLink ? "replaceState" : "pushState"](null, "", addressOf(table.saved));
  return table;
}

function followLink(/** @type {Record<string, string>} */ address, /** @type {Game[]} */ games) {
  const { invitation, player, game, seat, watch } = address;
  if (invitation === undefined)
    return tableWith(({ token }) => token === (seat ?? watch)) ?? followToken(seat ?? watch);
  const invitedTo = games.find(({ id }) => id === game);
  return tableWith((each) => each.invitation === invitation) ?? offerSeat(invitation, player, invitedTo);
}

async function main() {
  /** @type {{games: Game[]}} */
  const { games } = await call("v1/games");
  const table = await findTable(games);
  const game = games.find(({ id }) => id === table.saved.game);
  if (!game) throw new Error(`This service no longer referees ${table.saved.game}.`);
  byId("name").textContent = game.name;
  await new Play(game, table).run();
}

main().catch((problem) => {
  // A fault of the page's own also belongs in the console, with its stack.
  if (problem instanceof TypeError) reportError(problem);
  notify(problem);
  byId("notice").append(
    " ",
    button("Try again", () => location.reload(), { className: "link" }),
    " ",
    make("a", { href: "./" }, "My games"),
  );
});
