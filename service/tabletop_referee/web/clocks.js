// @ts-check
// The clocks and time banks, and a word when a game with neither stands still.

import { byId, fill, make, when } from "./dom.js";

/** @import { Session } from "./replies.js" */

const IDLE_MILLISECONDS = 120_000;
const URGENT_SECONDS = 10;

/** @type {number | undefined} */
let ticking;

function timeText(/** @type {number} */ seconds) {
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days) return `${days} d ${hours} h`;
  return hours ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Counts down from `seconds_left`, since this machine's clock may differ from the referee's. No session stops it. */
export function showClocks(/** @type {Session | undefined} */ session = undefined) {
  const { clocks = [], banks = [], moved_at: movedAt } = session ?? {};
  const start = performance.now();
  const face = (/** @type {string} */ player) => {
    const [clock, bank] = [clocks, banks].map((all) => all.find((each) => each.player === player)?.seconds_left);
    const spent = clock === undefined ? 0 : (performance.now() - start) / 1000;
    const left = (/** @type {number} */ seconds) => Math.max(0, Math.ceil(seconds - spent));
    const shown = left(clock ?? bank ?? 0);
    const className = clock === undefined ? "quiet" : shown <= URGENT_SECONDS ? "warning" : "running";
    const inAll = bank !== undefined && left(bank) > shown + 1 && ` (${timeText(left(bank))} in all)`;
    return make("span", { className }, make("bdi", {}, player), ` has ${timeText(shown)}`, inAll);
  };
  const timed = [...new Set([...banks, ...clocks].map(({ player }) => player))];
  const idleNote = () =>
    movedAt &&
    Date.now() - Date.parse(movedAt) > IDLE_MILLISECONDS &&
    `Nobody has moved since ${when(movedAt)}, and no clock is running.`;
  const tick = () => {
    fill(byId("clocks"), timed.map(face));
    fill(byId("idle"), !clocks.length && idleNote());
  };
  clearInterval(ticking);
  if (session) ticking = setInterval(tick, 500);
  tick();
}
