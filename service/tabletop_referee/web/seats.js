// What goes with a seat: the links into a game, the clocks, and the ways to leave.

import { agreed, button, buttons, byId, copy, fill, make, quiet } from "./dom.js";
import { attempt } from "./rules.js";

const THIS_MACHINE = /^(localhost|.*\.localhost|127\..*|\[::1\]|0\.0\.0\.0)$/;

let ticking;

function address(label, fragment) {
  const value = new URL(fragment, location.href).href;
  const link = make("input", { value, readOnly: true, onfocus: ({ target }) => target.select() });
  return make(
    "div",
    { className: "row address" },
    make("label", {}, `${label} `, link),
    button("Copy", ({ target }) => copy(value, target)),
  );
}

function localWarning() {
  const text = `A link to ${location.hostname} works only on this computer. For others, open this page by an address that they can reach.`;
  return THIS_MACHINE.test(location.hostname) && make("p", { className: "warning" }, text);
}

export function showInvitations(table) {
  const seats = table.seats.filter((seat) => seat.kind === "link");
  const link = ({ player, invitation, token }) =>
    address(player, invitation ? `#invitation=${invitation}` : `#seat=${token}`);
  const once = seats[0]?.invitation && quiet("A link gives its seat to the first browser that opens it.");
  byId("invitations").hidden = !seats.length;
  byId("invitations").open = Boolean(table.isNew);
  fill(byId("links"), seats.map(link), once, localWarning());
}

/** With no table, hide the panel. `deeds` has `resign()`, and `wake()` for when the seat has changed hands. */
export function showSeat(table, player, standing, deeds) {
  const panel = byId("seat");
  const isServed = standing?.served.includes(player);
  const identity = JSON.stringify([table?.id, player, isServed]);
  if (panel.dataset.of === identity) return;
  panel.dataset.of = identity;
  fill(panel, player && waysOut(table, player, isServed, deeds), table?.session && links(table, player));
  panel.hidden = !panel.firstChild;
}

function waysOut(table, player, isServed, { resign, wake }) {
  const asking = (label, question, deed) => {
    const ask = async () => {
      if (await agreed(question, label)) await deed();
      wake();
    };
    return button(label, attempt(ask));
  };
  if (isServed) {
    const question = `Play ${player} yourself again? Any other device loses the seat.`;
    return buttons(asking("Take my seat back", question, () => table.takeBack(player)));
  }
  return buttons(
    asking("Resign", `Resign for ${player}? You leave the game for good, and cannot win it.`, resign),
    table.session && asking("Hand my seat to a bot", `Let a bot play for ${player}?`, () => table.handToBot(player)),
  );
}

function links(table, player) {
  const rows = [
    table.spectator && address("For spectators", `#watch=${table.spectator}`),
    player && address("For your other device", `#seat=${table.tokenOf(player)}`),
  ];
  const list = make("div", { className: "links" }, rows, localWarning());
  return rows.some(Boolean) && make("details", {}, make("summary", {}, "Links to this table"), list);
}

/** Counts down from `seconds_left`, since this machine's clock may differ from the referee's. */
export function showClocks(clocks = []) {
  const start = performance.now();
  const face = ({ player, seconds_left: seconds }) => {
    const left = Math.max(0, Math.ceil(seconds - (performance.now() - start) / 1000));
    const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
    const time = hours ? `${hours} h ${minutes} min` : `${minutes}:${String(left % 60).padStart(2, "0")}`;
    return make("span", { className: left <= 10 ? "warning" : "" }, `${player} has ${time}`);
  };
  const tick = () => fill(byId("clocks"), clocks.map(face));
  clearInterval(ticking);
  if (clocks.length) ticking = setInterval(tick, 500);
  tick();
}
