// @ts-check
// "Choose three of these": each is switched on and off by its button, or by a click on its card or cell.

import { mark } from "./board.js";
import { agreed, button, buttons, fill, make } from "./dom.js";
import { spots } from "./picture.js";
import { attempt } from "./rules.js";

/** @import { Action, Choice, Description } from "./replies.js" */
/**
 * @typedef {object} Referee
 * @property {(action: Action) => Promise<{description: Description}>} describe
 * @property {(action: Action, label: string) => void} send
 */

export class Picker {
  /** @type {Set<number>} Places in `among`, which may hold a value twice. */
  #chosen = new Set();

  constructor(/** @type {string} */ player, /** @type {Choice} */ choice, /** @type {Referee} */ referee) {
    this.player = player;
    this.choice = choice;
    this.referee = referee;
    this.switches = choice.labels.map((label, index) => button(label, () => this.#toggle(index)));
    this.confirm = button(
      "",
      attempt(() => this.#send()),
      { className: "primary" },
    );
    const heading = make(
      "div",
      { className: "row" },
      make("p", { className: "proposal" }, choice.prompt),
      this.confirm,
    );
    const places = this.#keys.map((key) => spots().findIndex((spot) => spot.key === key));
    const inOrder = [...places.keys()].sort((one, other) => places[one] - places[other]);
    this.controls = [heading, buttons(inOrder.map((index) => this.switches[index]))];
    this.#update();
  }

  /** @returns {(string | undefined)[]} The spot of each value. Of spots with one name, the player's own come first. */
  get #keys() {
    const free = spots().sort(
      (one, other) => Number(other.holder === this.player) - Number(one.holder === this.player),
    );
    return this.choice.among.map((value) => {
      const index = free.findIndex(({ name }) => name === String(value));
      return index < 0 ? undefined : free.splice(index, 1)[0].key;
    });
  }

  /** For the board to show. */
  get marks() {
    const keys = this.#keys;
    return {
      offered: new Map(keys.map((key, index) => [key, [{ label: this.choice.labels[index] }]])),
      chosen: keys.filter((_, index) => this.#chosen.has(index)),
      pick: (/** @type {{key: string}} */ { key }) => keys.includes(key) && this.#toggle(keys.indexOf(key)),
    };
  }

  #toggle(/** @type {number} */ index) {
    if (!this.#chosen.delete(index)) this.#chosen.add(index);
    this.#update();
    mark(this.marks);
  }

  #update() {
    const [{ least, most }, count] = [this.choice, this.#chosen.size];
    this.switches.forEach((each, index) => (each.ariaPressed = String(this.#chosen.has(index))));
    this.confirm.disabled = count < least || count > most;
    fill(
      this.confirm,
      count < least ? `Choose ${least - count} more` : count > most ? `${count - most} too many` : "Confirm",
    );
  }

  /** The game may refuse some sets, or warn of them. */
  async #send() {
    const { type, field, among } = this.choice;
    const action = { player: this.player, type, [field]: among.filter((_, index) => this.#chosen.has(index)) };
    const { label, warning } = (await this.referee.describe(action)).description;
    if (!warning || (await agreed(warning, label))) this.referee.send(action, label);
  }
}
