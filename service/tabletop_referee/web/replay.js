// @ts-check
// A finished game, a step at a time, through any seat's eyes.

import { markAsRead, seenBy } from "./account.js";
import { button, make } from "./dom.js";
import { clearTraces } from "./motion.js";
import { attempt } from "./rules.js";

/** @import { Entry, Game } from "./replies.js" */
/** @import { Screen } from "./screen.js" */

/** @type {(game: Game, screen: Screen, log: Entry[], players: string[]) => HTMLElement} */
export function replayControls(game, screen, log, players) {
  const last = log.findLast(({ kind }) => kind !== "close")?.step ?? 0;
  const slider = make("input", { type: "range", min: "0", max: `${last}`, value: `${last}`, ariaLabel: "Step" });
  const counter = make("output", {}, `${last} of ${last}`);
  const eyes = make(
    "select",
    {},
    ["a spectator", ...players].map((name) => make("option", {}, name)),
  );
  eyes.selectedIndex = players.findIndex((name) => name === screen.viewer) + 1;

  // One showing at a time. Each is of whatever the controls say when its turn comes.
  let showing = Promise.resolve();
  const show = attempt(async () => {
    const [step, viewer] = [slider.valueAsNumber, players[eyes.selectedIndex - 1]];
    const isSameViewer = viewer === screen.viewer;
    if (isSameViewer && step === screen.step) return;
    Object.assign(screen, { viewer, entries: log.map((entry) => seenBy(viewer, entry)) });
    if (isSameViewer && step === screen.step + 1) {
      clearTraces();
      markAsRead();
      await screen.playTo(step, { isBusy: () => true });
    } else {
      await screen.jumpTo(step);
    }
    await screen.teach(step);
    counter.textContent = `${step} of ${last}`;
  });
  const move = (/** @type {number} */ by) => () => {
    slider.valueAsNumber += by;
    showing = showing.then(show);
  };
  slider.onchange = eyes.onchange = move(0);
  return make(
    "div",
    { className: "stack replay" },
    make("div", { className: "row" }, make("h2", {}, "Replay"), counter),
    make("div", { className: "row" }, button("Previous", move(-1)), slider, button("Next", move(1))),
    game.has_secrets && make("label", {}, "As seen by ", eyes),
  );
}
