// The games that this browser keeps, and the list of them in the lobby.
//
// A record has an `id`, a `game` and the `seats` that the browser knows of, each a `player` with its `kind`: `person`
// (here), `bot` or `link`. Version 1 differs only in having fewer fields, and in holding its bots' tokens.

import { agreed, button, byId, fill, listed, make, quiet, when } from "./dom.js";

const PREFIX = "referee:table:";
const VERSION = 2;
const MOST_FINISHED = 30;

export function recall(id) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + id));
  } catch {
    return null;
  }
}

export function keep(record) {
  localStorage.setItem(PREFIX + record.id, JSON.stringify({ ...record, version: VERSION, savedAt: Date.now() }));
}

function newestFirst() {
  const ids = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  return ids
    .map(recall)
    .filter((record) => record?.seats)
    .sort((one, other) => other.savedAt - one.savedAt);
}

const isOver = (record) => record.isOver ?? record.result?.finished;

/** A game under way is never dropped, since its tokens may be the only way back in. */
export function forgetOldest() {
  for (const { id } of newestFirst().filter(isOver).slice(MOST_FINISHED)) localStorage.removeItem(PREFIX + id);
}

export function listSaved(games) {
  const records = newestFirst();
  const row = (record) => {
    const name = games.find(({ id }) => id === record.game)?.name ?? record.game;
    const players = listed(record.seats.map(({ player }) => player)) || "Watching";
    const forget = async () => {
      if (!(await agreed(`Forget this game of ${name}? This browser will have no way back into it.`, "Forget it")))
        return;
      localStorage.removeItem(PREFIX + record.id);
      listSaved(games);
    };
    const link = make("a", { href: addressOf(record) }, name);
    const facts = quiet([players, when(record.savedAt), isOver(record) && "over"].filter(Boolean).join(" · "));
    return make(
      "li",
      { className: "row" },
      make("div", {}, link, facts),
      button("Forget", forget, { className: "link" }),
    );
  };
  byId("saved").hidden = !records.length;
  byId("saved-count").textContent = `Saved games (${records.length})`;
  fill(byId("saved-games"), records.map(row));
}

export const addressOf = ({ id }) => `#table=${encodeURIComponent(id)}`;
