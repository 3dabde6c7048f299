// After the game: who won, the log to keep and verify, and the replay.

import { addEntries, clearAccount } from "./account.js";
import { call } from "./api.js";
import { showPicture } from "./board.js";
import { button, byId, fill, listed, make } from "./dom.js";
import { notify } from "./rules.js";

const LONGEST_BATCH = 1000;

export async function showEnding(game, table, standing, viewer) {
  const panel = byId("ending");
  panel.hidden = false;
  fill(panel, make("h2", {}, verdict(standing)));
  panel.focus({ preventScroll: true });

  const record = await table.record();
  const finding = make("p", { id: "finding", role: "status" });
  const verify = async () => fill(finding, explained(await verified(record, table.receipt), table.receipt));
  const proof = table.session
    ? make(
        "div",
        { className: "buttons" },
        button("Verify the log", () => verify().catch(notify), { className: "primary" }),
        button("Download the log", () => download(`${game.id}-${table.session}.json`, record)),
        button("Download my receipt", () => download(`${game.id}-${table.session}-receipt.json`, table.receipt)),
      )
    : make("p", { className: "quiet" }, "This service runs without sessions, so there is no log to verify.");
  panel.append(proof, finding, replayControls(game, record, (standing.view ?? standing.state).players, viewer));
}

function verdict({ finished, winners }) {
  if (!finished) return "The game was closed before its end.";
  return winners.length ? `${listed(winners)} ${winners.length > 1 ? "win" : "wins"}!` : "Nobody wins.";
}

const verified = (record, receipt) => call("v1/verify", { body: { ...record, receipt } });

function explained({ valid, step, reason, steps, replayed, restores, seed_chosen: seedChosen }, receipt) {
  if (!valid) return `✗ The log does not hold at step ${step}. ${reason}`;
  return [
    `✓ The log holds. Every roll follows from the seed, and ${replayed} of ${steps} steps were played again.`,
    receipt ? `It matches the receipt that this page kept at step ${receipt.step}.` : "This page has no receipt.",
    seedChosen && "The host chose the seed, and so could foresee the rolls.",
    restores && `Times that the host replaced the state: ${restores}.`,
  ].filter(Boolean).join(" ");
}

function download(name, document) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(document)], { type: "application/json" }));
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

function replayControls(game, record, players, viewer) {
  const entries = record.entries.filter((entry) => entry.kind !== "close");
  const stateAt = replayer(record);
  const last = entries.length - 1;
  const slider = make("input", { type: "range", min: 0, max: last, value: last, ariaLabel: "Step" });
  const counter = make("output", {}, `${last} of ${last}`);
  const eyes = make("select", {}, make("option", {}, "a spectator"), players.map((name) => make("option", {}, name)));
  eyes.selectedIndex = players.indexOf(viewer) + 1;

  let newest;
  const show = async () => {
    const step = slider.valueAsNumber;
    const mine = (newest = {});
    const body = { state: await stateAt(step), player: players[eyes.selectedIndex - 1] };
    const picture = await call(`v1/games/${game.id}/render`, { body });
    if (mine !== newest) return;
    showPicture(picture);
    clearAccount();
    addEntries(entries.slice(0, step + 1));
    counter.textContent = `${step} of ${last}`;
  };
  const move = (by) => () => {
    slider.valueAsNumber += by;
    show().catch(notify);
  };
  slider.onchange = eyes.onchange = move(0);
  return make(
    "div",
    { className: "replay" },
    make("div", { className: "row" }, make("h2", {}, "Replay"), counter),
    make("div", { className: "row" }, button("Previous", move(-1)), slider, button("Next", move(1))),
    game.has_secrets && make("label", {}, "As seen by ", eyes),
  );
}

/** Plays the log again without a session. With the revealed seed, the same dice fall. */
function replayer({ game, seed, client_seed: clientSeed, entries }) {
  const dice = { seed, client_seed: clientSeed };
  const post = async (route, body) => (await call(`v1/games/${game}/${route}`, { body: { ...body, ...dice } })).state;
  const known = new Map(entries.filter((entry) => entry.kind === "restore").map((entry) => [entry.step, entry.input]));
  return async (step) => {
    if (!known.has(0)) known.set(0, await post("new", entries[0].input));
    while (!known.has(step)) {
      const from = Math.max(...[...known.keys()].filter((each) => each < step));
      const actions = entries.slice(from + 1, Math.min(step, from + LONGEST_BATCH) + 1).map((entry) => entry.input);
      known.set(from + actions.length, await post("batch", { state: known.get(from), actions }));
    }
    return known.get(step);
  };
}
