// The form that sets up a game, with a picture of what it would start.

import { call } from "./api.js";
import { showPicture } from "./board.js";
import { button, byId, fill, make, words } from "./dom.js";
import { loadRules, notify } from "./rules.js";
import { startTable } from "./tables.js";

const NAMES = ["red", "blue", "green", "yellow", "purple", "orange", "white", "black"];
const KINDS = { person: "Person here", bot: "Bot", link: "Person by link" };

const form = byId("lobby");

/** Resolves to the table once one has been started. */
export function runLobby(games) {
  let game;
  let previews = 0;

  async function preview() {
    const rows = seatRows();
    byId("add-seat").hidden = rows.length >= game.max_players;
    for (const row of rows) row.querySelector("button").disabled = rows.length <= game.min_players;
    const number = ++previews;
    const { id } = game;
    const { state } = await call(`v1/games/${id}/new`, { body: request(game) });
    const picture = await call(`v1/games/${id}/render`, { body: { state } });
    if (number !== previews) return;
    notify();
    showPicture(picture);
  }

  function choose(chosen) {
    game = chosen;
    fill(byId("boards"), game.boards.map((name) => make("option", {}, name)));
    fill(byId("options"), game.options.map(optionRow));
    const names = NAMES.slice(0, game.usual_players);
    fill(byId("seats"), names.map((name, index) => seatRow(name, index ? "bot" : "person")));
    loadRules(game).catch(notify);
  }

  byId("games").append(...games.map((each, index) => gameChoice(each, !index, () => choose(each))));
  byId("add-seat").onclick = () => {
    const taken = seats().map((seat) => seat.player);
    byId("seats").append(seatRow(NAMES.find((name) => !taken.includes(name)), "bot"));
    changed();
  };
  form.onchange = () => preview().catch(notify);
  form.hidden = false;
  choose(games[0]);
  changed();

  return new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      form.inert = true;
      try {
        const table = await startTable(game, request(game), seats());
        previews++;
        form.hidden = true;
        notify();
        resolve(table);
      } catch (problem) {
        notify(problem);
      }
      form.inert = false;
    };
  });
}

const changed = () => form.dispatchEvent(new Event("change"));
const seatRows = () => [...byId("seats").children];

function seats() {
  return seatRows().map((row) => ({ player: row.children[0].value.trim(), kind: row.children[1].value }));
}

function request(game) {
  const options = game.options.map(({ name, values }) => {
    const control = byId(`option:${name}`);
    if (values) return [name, values[control.selectedIndex]];
    return [name, control.type === "checkbox" ? control.checked : control.valueAsNumber];
  });
  const players = seats().map((seat) => seat.player);
  return { players, board: byId("boards").value, options: Object.fromEntries(options) };
}

function gameChoice({ name, summary, min_players: least, max_players: most }, checked, onchange) {
  return make(
    "label",
    { className: "game" },
    make("input", { type: "radio", name: "game", checked, onchange }),
    make("b", {}, name),
    make("span", { className: "quiet" }, `${least}–${most} players`),
    make("span", { className: "summary" }, summary),
  );
}

function seatRow(name, kind) {
  const kinds = Object.entries(KINDS).map(([value, text]) => make("option", { value, selected: value === kind }, text));
  const remove = () => {
    row.remove();
    changed();
    byId("add-seat").focus();
  };
  const row = make(
    "div",
    { className: "row" },
    make("input", { value: name, required: true, maxLength: 40, ariaLabel: "Name" }),
    make("select", { ariaLabel: "Played by" }, kinds),
    button("×", remove, { ariaLabel: "Remove this seat" }),
  );
  return row;
}

function optionRow({ name, description, default: usual, values, minimum: min, maximum: max }) {
  const id = `option:${name}`;
  let control = make("input", { id, type: "number", value: usual, min, max, required: true });
  if (typeof usual === "boolean") control = make("input", { id, type: "checkbox", checked: usual });
  const choice = (value) => make("option", { selected: value === usual }, value);
  if (values) control = make("select", { id }, values.map(choice));
  const help = make("p", { className: "quiet" }, description.replaceAll("`", ""));
  return [make("label", { className: "row" }, words(name), control), help];
}
