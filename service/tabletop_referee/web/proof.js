// @ts-check
// A closed session's log, to verify and to keep.

import { button, buttons, download, fill, make } from "./dom.js";
import { attempt } from "./rules.js";

/** @import { Game, Receipt } from "./replies.js" */
/** @import { SessionTable } from "./session.js" */
/**
 * @typedef {object} Finding
 * @property {boolean} valid
 * @property {number} [step]
 * @property {string} [reason]
 * @property {number} steps
 * @property {number} replayed
 * @property {number} [restores]
 * @property {boolean} [signed]
 * @property {boolean} [seed_chosen]
 */

export function proof(/** @type {Game} */ game, /** @type {SessionTable} */ table, /** @type {object} */ record) {
  const { receipt, session } = table.saved;
  const finding = make("p", { id: "finding", role: "status" });
  const verify = async () => fill(finding, explained(await table.verify(record), receipt));
  const controls = buttons(
    button("Verify the log", attempt(verify)),
    button("Download the log", () => download(`${game.id}-${session}.json`, JSON.stringify(record))),
    receipt &&
      button("Download my receipt", () => download(`${game.id}-${session}-receipt.json`, JSON.stringify(receipt))),
  );
  return make("div", { className: "stack" }, controls, finding);
}

/** @type {(finding: Finding, receipt?: Receipt) => string} */
function explained({ valid, step, reason, steps, replayed, restores, signed, seed_chosen: seedChosen }, receipt) {
  if (!valid) return `✗ The log does not hold at step ${step}. ${reason}`;
  return [
    `✓ The log holds. Every roll follows from the seed, and ${replayed} of ${steps} steps were played again.`,
    receipt
      ? `It matches the receipt that this page kept at step ${receipt.step ?? 0}.`
      : "This page came after the close, and has no receipt.",
    signed && "The referee has signed it.",
    seedChosen && "The host chose the seed, and so could foresee the rolls.",
    restores && `Times that the host put the game back: ${restores}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
