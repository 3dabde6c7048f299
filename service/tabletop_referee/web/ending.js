// @ts-check
// After the game: why it ended and where each player finished, and the way to the next.

import { speak } from "./attention.js";
import { button, buttons, byId, fill, listed, make, prose, quiet } from "./dom.js";
import { newScreen } from "./guard.js";
import { proof } from "./proof.js";
import { offerRematch } from "./rematch.js";
import { replayControls } from "./replay.js";
import { ruleText } from "./rules.js";
import { SessionTable } from "./session.js";

/** @import { Entry, Game, Guide, Result } from "./replies.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Standing, Table } from "./tables.js" */

const LOST_MOVES =
  "The referee has lost some of this game's moves. To go on would roll dice that players have seen, so it has stopped.";

const panel = byId("ending");

function announce(/** @type {string} */ verdict, /** @type {string | undefined} */ reason) {
  panel.hidden = false;
  fill(panel, make("h2", {}, verdict), reason && make("p", {}, prose(reason)));
  speak(`${verdict} ${reason ?? ""}`);
  panel.focus();
  newScreen({ unasked: true });
}

/** @type {(game: Game, screen: Screen, standing: Standing, guide?: Guide) => Promise<void>} */
export async function showEnding(game, screen, standing, guide) {
  const { table, entries } = screen;
  const { step, session, view = standing.state } = standing;
  const verdict = verdictOf(standing);
  table.save({ isOver: true, glance: { ...table.saved.glance, step, toAct: [], outcome: verdict } });
  announce(verdict, session?.rolled_back ? LOST_MOVES : reasonOf(standing, entries));
  panel.append(standingsOf(standing));
  const isOnline = table instanceof SessionTable;
  if (isOnline && session?.status === "open") await table.close();
  if (!view) return panel.append(make("a", { href: "./" }, "My games"));

  const record = isOnline ? await table.record() : { entries: table.saved.steps };
  const again = make("div", { className: "stack" });
  const rest = [
    view.campaign && guide?.campaign?.next && nextMission(table, standing, guide.campaign.next, record.entries[0]),
    again,
    isOnline ? proof(game, table, record) : quiet("This service runs without sessions, so there is no log to verify."),
    replayControls(game, screen, record.entries, view.players),
  ];
  panel.append(make("div", { className: "stack" }, rest));
  const label = view.campaign ? "Play this mission again" : "Rematch";
  if (standing.finished && !session?.rolled_back) await offerRematch(table, label, again);
}

/** A deleted session leaves its export for a while. If there is none, the `problem` stands. */
export async function showDeleted(
  /** @type {Game} */ game,
  /** @type {SessionTable} */ table,
  /** @type {Error} */ problem,
) {
  table.save({ isOver: true });
  const record = await table.record().catch(() => Promise.reject(problem));
  announce("The host has deleted this game.", "Its log is kept for a few more days.");
  panel.append(proof(game, table, record));
}

export function verdictOf(/** @type {Result} */ { finished, winners, ending, session }) {
  if (session?.rolled_back) return "The game has been stopped.";
  if (ending === "draw") return "A draw.";
  if (ending === "abort" || !finished) return "The game was called off.";
  return winners.length ? `${listed(winners)} ${winners.length > 1 ? "win" : "wins"}!` : "Nobody wins.";
}

/** Why it ended. For an ending by the rules, the game's last word says it, after its rule if it is a bare result. */
function reasonOf(/** @type {Standing} */ { finished, ending = "rules", view, state }, /** @type {Entry[]} */ entries) {
  if (!finished) return undefined;
  const events = entries.flatMap((entry) => entry.events).filter((event) => !event.seen_by);
  const { resigned = [] } = view ?? state ?? {};
  const late = resigned.filter((player) =>
    events.some((event) => event.type === "timed-out" && event.player === player),
  );
  const { text: lastWord, rule } = events.at(-1) ?? {};
  return {
    rules: lastWord?.includes(". ") ? lastWord : `${ruleText(rule)} ${lastWord}`,
    "round-limit": `The game reached its last round. ${lastWord}`,
    resignation: `${listed(resigned)} resigned.`,
    time: `${listed(late)} ran out of time.`,
    draw: "The players agreed to it.",
    abort: "It has no result.",
  }[ending];
}

function standingsOf(/** @type {Standing} */ { standings = [], view, state }) {
  const { resigned = [] } = view ?? state ?? {};
  const rows = standings.map(({ player, place, score }) =>
    make(
      "li",
      { value: place },
      make("bdi", {}, player),
      resigned.includes(player) && make("span", { className: "quiet" }, " left the game"),
      score !== undefined && make("b", {}, ` ${score}`),
    ),
  );
  return make("ol", { id: "standings", ariaLabel: "Standings" }, rows);
}

/**
 * The way to the campaign's next mission, which the lobby lists until it is started. Only the host starts it.
 * @type {(table: Table, standing: Standing, title: string, opening: Entry) => HTMLElement}
 */
function nextMission(table, { view, state, session: facts }, title, { input }) {
  const { id, seats, timing, host, session, sequel } = table.saved;
  const { players = [], campaign = {} } = view ?? state ?? {};
  if (session && !host && seats.length < players.length) return quiet(`Next comes ${title}. The host sends its links.`);
  const seatOf = (/** @type {string} */ player) => {
    const served = facts?.bots?.find((seat) => seat.player === player);
    const { kind = served ? "bot" : "link", bot = served?.bot } = seats.find((seat) => seat.player === player) ?? {};
    return { player, kind, bot };
  };
  const options = /** @type {Record<string, unknown> | undefined} */ (input?.options);
  const keepSequel = () => table.save({ sequel: { title, seats: players.map(seatOf), campaign, options, timing } });
  if (sequel === undefined) keepSequel();
  const go = () => {
    keepSequel();
    location.hash = `after=${encodeURIComponent(id)}`;
  };
  return buttons(button(`Go on to ${title}`, go, { className: "primary" }));
}
