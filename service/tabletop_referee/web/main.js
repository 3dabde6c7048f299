// The address says what to show. `#invitation=`, `#seat=` and `#watch=` lead into a game, `#table=` reopens one that
// this browser keeps, and nothing sets one up.

import { call } from "./api.js";
import { agreed, button, byId, make } from "./dom.js";
import { runLobby } from "./lobby.js";
import { Play } from "./play.js";
import { notify } from "./rules.js";
import { addressOf, recall } from "./saved.js";
import { acceptInvitation, joinTable, reopenTable, sessionOf } from "./tables.js";

async function findTable(games) {
  const { invitation, seat, watch, table: id } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (id) return reopenTable(id);
  const isLink = [invitation, seat, watch].some((part) => part !== undefined);
  const table = await (isLink ? followLink(invitation, seat ?? watch) : runLobby(games));
  // A link's token stays out of the address bar and of Back.
  history[isLink ? "replaceState" : "pushState"](null, "", addressOf(table));
  return table;
}

async function followLink(invitation, token) {
  if (invitation === undefined) return joinTable(token);
  const hosted = recall(sessionOf(invitation));
  const { player } = hosted?.seats.find((seat) => seat.invitation === invitation) ?? {};
  const question = `You made this link for ${player}, and it works in one browser only. Take ${player}'s seat here?`;
  return !player || (await agreed(question, "Take the seat")) ? acceptInvitation(invitation) : reopenTable(hosted.id);
}

async function main() {
  const { games } = await call("v1/games");
  const table = await findTable(games);
  const game = games.find(({ id }) => id === table.game);
  if (!game) throw new Error(`This service no longer referees ${table.game}.`);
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
    make("a", { href: "./" }, "All games"),
  );
});
