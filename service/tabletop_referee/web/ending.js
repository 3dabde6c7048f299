// After the game: who won, the next game, the log to keep and verify, and the replay.

import { addEntries, clearAccount, seenBy } from "./account.js";
import { call } from "./api.js";
import { button, buttons, byId, fill, listed, make, quiet } from "./dom.js";
import { newScreen } from "./guard.js";
import { openLobbyWith } from "./lobby.js";
import { act, clearTraces, drawTraces } from "./motion.js";
import { showPicture } from "./picture.js";
import { attempt } from "./rules.js";

const panel = byId("ending");

function announce(text) {
  panel.hidden = false;
  fill(panel, make("h2", {}, text));
  panel.focus();
  newScreen({ unasked: true });
}

export async function showEnding(game, table, standing, viewer) {
  announce(verdict(standing));
  if (standing.finished) panel.append(quiet(standing.events.findLast((event) => !event.seen_by)?.text));
  if (standing.session?.status === "open") await table.close(standing.step);
  const record = await table.record();
  const view = standing.view ?? standing.state;
  const next = buttons(await nextGames(game, table, record.entries[0].input, view));
  panel.append(next, proof(game, table, record), replayControls(game, table, record, view.players, viewer));
}

/** A deleted session leaves its export for a while. If there is none, the `problem` stands. */
export async function showDeleted(game, table, problem) {
  const record = await table.record().catch(() => Promise.reject(problem));
  announce("The host has deleted this game.");
  panel.append(quiet("Its log is kept for a few more days."), proof(game, table.save({ isOver: true }), record));
}

function verdict({ finished, winners }) {
  if (!finished) return "The game was closed before its end.";
  return winners.length ? `${listed(winners)} ${winners.length > 1 ? "win" : "wins"}!` : "Nobody wins.";
}

/** Each leads to the lobby, set up as this game was. Whoever starts the next game is its host. */
async function nextGames(game, table, { board, options, components }, { players, campaign }) {
  const seats = players.map((player) => {
    const { kind = "link", bot } = table.seats.find((seat) => seat.player === player) ?? {};
    return { player, kind, bot };
  });
  const draft = { game: game.id, seats, options, timing: table.timing };
  const rematch = button("Rematch", () => openLobbyWith({ ...draft, board, components }));
  if (!campaign) return rematch;
  const next = button("Next mission", () => openLobbyWith({ ...draft, campaign }), { className: "primary" });
  // Only the referee knows whether a campaign goes on. A guest, who may have no API key to ask with, finds out in the lobby.
  const body = { setup: { campaign } };
  const refusal =
    (table.host || !table.session) && (await call(`v1/games/${game.id}/new`, { body }).catch((problem) => problem));
  return refusal?.rule ? [quiet(refusal.message), rematch] : [next, rematch];
}

function proof(game, table, record) {
  if (!table.session) return quiet("This service runs without sessions, so there is no log to verify.");
  const { receipt, session } = table;
  const finding = make("p", { id: "finding", role: "status" });
  const controls = buttons(
    button(
      "Verify the log",
      attempt(async () => fill(finding, explained(await table.verify(record), receipt))),
    ),
    button("Download the log", () => download(`${game.id}-${session}.json`, record)),
    receipt && button("Download my receipt", () => download(`${game.id}-${session}-receipt.json`, receipt)),
  );
  return make("div", { className: "replay" }, controls, finding);
}

function explained({ valid, step, reason, steps, replayed, restores, signed, seed_chosen: seedChosen }, receipt) {
  if (!valid) return `✗ The log does not hold at step ${step}. ${reason}`;
  return [
    `✓ The log holds. Every roll follows from the seed, and ${replayed} of ${steps} steps were played again.`,
    receipt
      ? `It matches the receipt that this page kept at step ${receipt.step ?? 0}.`
      : "This page came after the close, and has no receipt.",
    signed && "The referee has signed it.",
    seedChosen && "The host chose the seed, and so could foresee the rolls.",
    restores && `Times that the host replaced the state: ${restores}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function download(name, document) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(document)], { type: "application/json" }));
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

function replayControls(game, table, record, players, viewer) {
  const entries = record.entries.filter((entry) => entry.kind !== "close");
  const last = entries.length - 1;
  const slider = make("input", { type: "range", min: 0, max: last, value: last, ariaLabel: "Step" });
  const counter = make("output", {}, `${last} of ${last}`);
  const eyes = make(
    "select",
    {},
    make("option", {}, "a spectator"),
    players.map((name) => make("option", {}, name)),
  );
  eyes.selectedIndex = players.indexOf(viewer) + 1;

  let newest;
  let shown = last;
  const move = (by) =>
    attempt(async () => {
      slider.valueAsNumber += by;
      const step = slider.valueAsNumber;
      const player = players[eyes.selectedIndex - 1];
      const mine = (newest = {});
      const picture = await table.ask("render", player, step, { player });
      if (mine !== newest) return;
      const seen = entries.slice(0, step + 1).map((entry) => seenBy(player, entry));
      clearAccount();
      clearTraces();
      addEntries(seen);
      if (step === shown + 1) await act(seen.at(-1).events, picture, {});
      if (mine !== newest) return;
      showPicture(picture);
      drawTraces();
      shown = step;
      counter.textContent = `${step} of ${last}`;
    });
  slider.onchange = eyes.onchange = move(0);
  return make(
    "div",
    { className: "replay" },
    make("div", { className: "row" }, make("h2", {}, "Replay"), counter),
    make("div", { className: "row" }, button("Previous", move(-1)), slider, button("Next", move(1))),
    game.has_secrets && make("label", {}, "As seen by ", eyes),
  );
}
