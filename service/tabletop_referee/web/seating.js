// @ts-check
// The lobby's seats: a name for each, and who plays it.

import { button, byId, fill, make, words } from "./dom.js";

/** @import { Game, Guide } from "./replies.js" */
/** @import { Seat } from "./saved.js" */
/** @typedef {{name: HTMLInputElement, playedBy: HTMLSelectElement, side: HTMLElement, element: HTMLElement}} Row */

// Not colours, which many games have among their cards and pieces.
const NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal"];
/** @type {Record<string, string>} Weakest first. */
const STRENGTHS = { random: "easy", heuristic: "medium", search: "strong" };

/** @type {Row[]} */
let rows = [];
/** @type {Game} */
let game;
let onChange = () => {};
/** Whether the player has changed a seat. Until then, each game brings its own seating. */
let isTouched = false;

/** @type {() => Seat[]} */
export function seats() {
  return rows.map(({ name, playedBy }) => {
    const [kind, bot] = playedBy.value.split(":");
    return { player: name.value.trim(), kind: /** @type {Seat["kind"]} */ (kind), bot };
  });
}

export const nameControl = (/** @type {number} */ index) => rows[index]?.name;

/**
 * Seat a game. The seats that the player has made stay, as far as it has room for them.
 * @type {(chosen: Game, changed: () => void, wanted?: Seat[]) => void}
 */
export function seatFor(chosen, changed, wanted = isTouched ? seats() : forNewcomer(chosen)) {
  [game, onChange] = [chosen, changed];
  rows = wanted.slice(0, game.max_players).map(rowFor);
  while (rows.length < game.min_players) addSeat();
  show();
}

/** @type {(game: Game) => Seat[]} */
function forNewcomer({ usual_players: count, first_game: first }) {
  const bots = Array.from({ length: count - 1 }, (_, index) => botSeat(index + 1));
  return bots.toSpliced(first.seat - 1, 0, { player: NAMES[0], kind: "person" });
}

/** @type {(number: number) => Seat} */
const botSeat = (number) => ({ player: NAMES[number] ?? `Player ${number + 1}`, kind: "bot" });

export function addSeat() {
  const taken = seats().map((seat) => seat.player);
  let number = 1;
  while (taken.includes(botSeat(number).player)) number++;
  rows.push(rowFor(botSeat(number)));
  show();
}

export function showSides(/** @type {Guide} */ { roles, seats: sides }) {
  rows.forEach(({ side }, index) => fill(side, roles.length > 1 && sides[index] && `Plays ${sides[index].plays}`));
}

function show() {
  fill(
    byId("seats"),
    rows.map(({ element }) => element),
  );
  byId("add-seat").hidden = rows.length >= game.max_players;
  for (const remove of byId("seats").querySelectorAll("button")) remove.disabled = rows.length <= game.min_players;
}

/** @type {(seat: Seat) => Row} */
function rowFor({ player, kind, bot = "" }) {
  const bots = [...new Set([...Object.keys(STRENGTHS), ...game.bots])].filter((each) => game.bots.includes(each));
  const kinds = [
    ["person", "Person here"],
    ["link", "Person by link"],
    ...bots.map((each) => [`bot:${each}`, `Bot: ${STRENGTHS[each] ?? words(each)}`]),
  ];
  const chosen = kind === "bot" ? `bot:${bots.includes(bot) ? bot : game.first_game.bot}` : kind;
  const name = make("input", { value: player, maxLength: 40, ariaLabel: "Name" });
  const playedBy = make(
    "select",
    { ariaLabel: "Played by" },
    kinds.map(([value, text]) => make("option", { value, selected: value === chosen }, text)),
  );
  const remove = () => {
    isTouched = true;
    rows = rows.filter((row) => row.name !== name);
    show();
    onChange();
    byId("add-seat").focus();
  };
  const side = make("output", { className: "quiet" });
  const remover = button("×", remove, { ariaLabel: "Remove this seat" });
  return { name, playedBy, side, element: make("div", { className: "row" }, name, playedBy, remover, side) };
}

byId("seats").addEventListener("change", () => (isTouched = true));
byId("add-seat").addEventListener("click", () => (isTouched = true));
