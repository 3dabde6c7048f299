// @ts-check
// The cover that hides the table while a shared screen goes to the next person.

import { button, make } from "./dom.js";
import { newScreen } from "./guard.js";
import { cover } from "./picture.js";

/**
 * Resolves to true once `player` has the screen, and to false if the table is wanted back. It is shown only on a
 * press in the panel, and its buttons are where the board was, so it takes two presses in two places to show a secret.
 * @type {(player: string) => Promise<boolean>}
 */
export function handOver(player) {
  return new Promise((resolve) => {
    const heading = make("h2", { tabIndex: -1 }, `Pass the screen to ${player}`);
    cover(
      make(
        "div",
        { className: "hand-over" },
        heading,
        make("p", {}, "Everyone else, look away."),
        button(`I am ${player}: show my side`, () => resolve(true), { className: "primary" }),
        button("Back to what everyone may see", () => resolve(false), { className: "link" }),
      ),
    );
    newScreen({ unasked: true });
    heading.focus();
  });
}
