// The address says what to show: `#seat=<token>` joins a game, `#table=<id>` reopens one, and nothing sets one up.

import { call } from "./api.js";
import { runLobby } from "./lobby.js";
import { Play } from "./play.js";
import { loadRules, notify } from "./rules.js";
import { joinTable, reopenTable } from "./tables.js";

async function findTable(games) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (fragment.has("seat")) return joinTable(fragment.get("seat"));
  if (fragment.has("table")) return reopenTable(fragment.get("table"));
  const table = await runLobby(games);
  history.pushState(null, "", `#table=${table.id}`);
  return table;
}

async function main() {
  const { games } = await call("v1/games");
  const table = await findTable(games);
  const game = games.find(({ id }) => id === table.game);
  document.title = `${game.name} · Tabletop Referee`;
  await loadRules(game);
  await new Play(game, table).run();
}

addEventListener("hashchange", () => location.reload());
main().catch(notify);
