// @ts-check
// What goes with a seat: whom it trusts, the ways to leave it, and the links to its table.

import { agreed, button, buttons, byId, make, refill, warning } from "./dom.js";
import { guestLinks, linkField, localWarning } from "./invitations.js";
import { attempt } from "./rules.js";
import { tokenOf } from "./saved.js";
import { SessionTable } from "./session.js";

/** @import { Child } from "./dom.js" */
/** @import { Standing, Table } from "./tables.js" */

/** Say who else can see this browser's secrets, and whether the deal was made without its share. */
export function showTrust(/** @type {Table} */ { saved }, /** @type {Standing} */ { session }) {
  const { player } = saved.seats.find(({ isShared }) => isShared) ?? {};
  const isLeftOut = saved.seats.some(({ share }) => share && !session?.client_seed?.includes(share));
  const warnings = [
    player && `${player}'s seat was not taken in this browser. Whoever sent you its link can see the same secrets.`,
    isLeftOut && "This browser's share was left out of the shuffle, so the host may have picked the deal.",
  ].filter(Boolean);
  const panel = byId("trust");
  const dismiss = button("Understood", () => panel.classList.add("dismissed"), { className: "link" });
  refill(panel, warnings.length && warning(warnings.join(" "), " ", dismiss));
}

/** A button that asks first. */
export function asking(/** @type {string} */ label, /** @type {string} */ question, /** @type {() => unknown} */ deed) {
  return button(
    label,
    attempt(async () => (await agreed(question, label)) && deed()),
  );
}

/**
 * The panel for `player`, or for onlookers. `offers` are the agreements that they can propose.
 * @param {Table} table
 * @param {Standing} standing
 * @param {string | undefined} player
 * @param {{offers: Child, resign: (player: string) => unknown}} deeds
 */
export function showSeat(table, standing, player, { offers, resign }) {
  const { resigned = [] } = standing.view ?? standing.state ?? {};
  const isPlaying = player && !resigned.includes(player) && !standing.served.includes(player);
  const isOnline = table instanceof SessionTable;
  const waysOut = isPlaying && [
    asking(`Resign for ${player}`, `${player} leaves the game for good, and cannot win it.`, () => resign(player)),
    isOnline &&
      asking(
        `Hand ${player}'s seat to a bot`,
        `A bot moves for ${player} until you take the seat back. With no other person playing, it ends the game in moments.`,
        () => table.handToBot(player),
      ),
  ];
  refill(byId("seat"), isPlaying && buttons(offers, waysOut), isOnline && links(table, standing, player));
}

/** @type {(table: SessionTable, standing: Standing, player?: string) => Child} */
function links(table, { session }, player) {
  const { spectator } = table.saved;
  const rows = [
    ...guestLinks(table, session?.awaiting).values(),
    spectator && linkField("For spectators", { watch: spectator }),
    player && linkField(`For ${player}'s other device`, { seat: String(tokenOf(table.saved, player)) }),
  ];
  const list = make("div", { className: "links" }, rows, localWarning());
  return rows.some(Boolean) && make("details", {}, make("summary", {}, "Links to this table"), list);
}
