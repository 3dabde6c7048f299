// The form that sets up a game, with a picture of what it would start.

import { call } from "./api.js";
import { setGlossary } from "./board.js";
import { button, byId, fill, make, prose, quiet, words } from "./dom.js";
import { showPicture } from "./picture.js";
import { loadRules, notify, showGuide } from "./rules.js";
import { listSaved } from "./saved.js";
import { startTable } from "./tables.js";

const DRAFT = "referee:draft";
const NAMES = ["red", "blue", "green", "yellow", "purple", "orange", "white", "black"];
const CLOCKS = { "": "No limit", 30: "30 seconds", 60: "1 minute", 300: "5 minutes", 3600: "1 hour", 86400: "1 day" };

const form = byId("lobby");
let game;
/** The `components` of a file, and the record of a `campaign` under way. */
let brought = {};
let previews = 0;

/** A draft has a `game` and `seats`, and may have `board`, `options`, `timing`, `components` and `campaign`. */
export function openLobbyWith(draft) {
  sessionStorage.setItem(DRAFT, JSON.stringify(draft));
  location.assign("./");
}

/** Resolves to the table once one has been started. */
export function runLobby(games) {
  const draft = JSON.parse(sessionStorage.getItem(DRAFT)) ?? {};
  const first = games.find(({ id }) => id === draft.game) ?? games[0];
  sessionStorage.removeItem(DRAFT);
  listSaved(games);
  byId("games").append(...games.map((each) => gameChoice(each, each === first)));
  fill(
    byId("clock"),
    Object.entries(CLOCKS)
      .map(([value, text]) => make("option", { value }, text))
      .sort((a, b) => a.value - b.value),
  );
  byId("clock").value = draft.timing?.move_seconds ?? "";
  byId("timeout").value = draft.timing?.on_timeout ?? "bot";
  form.hidden = false;
  choose(first, draft);
  preview();

  return new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      form.inert = true;
      try {
        const table = await startTable(game, await request(), seats(), timing());
        previews++;
        form.hidden = byId("saved").hidden = true;
        resolve(Object.defineProperty(table, "isNew", { value: true }));
      } catch (problem) {
        form.inert = false;
        complain(problem)?.focus();
      }
    };
  });
}

/** The names and kinds of the seats stay, as far as the game has room for them. */
function choose(chosen, { board, options = {}, components, campaign, seats: drafted } = {}) {
  const wasUsual = !game || seats().length === game.usual_players;
  const kept = drafted ?? seats();
  game = chosen;
  brought = { components, campaign };
  byId("components").value = "";
  fill(
    byId("boards"),
    game.boards.map((name) => make("option", { selected: name === board }, name)),
  );
  fill(
    byId("options"),
    game.options.map((option) => optionRow(option, options[option.name] ?? option.default)),
  );
  byId("campaign-row").hidden = !game.has_campaign;
  byId("campaign").checked = Boolean(campaign);
  byId("campaign-text").textContent = campaign ? "Go on with the campaign" : "Play a campaign";
  byId("components").parentNode.hidden = byId("sample").parentNode.hidden = !game.boards.length;
  const isUntouched = !drafted && wasUsual && kept.every(({ player }, index) => player === NAMES[index]);
  const count = isUntouched ? game.usual_players : Math.min(Math.max(kept.length, game.min_players), game.max_players);
  fill(byId("seats"), kept.slice(0, count).map(seatRow));
  while (seatRows().length < count) addSeat();
  loadRules(game).catch(notify);
}

async function preview() {
  const rows = seatRows();
  const number = ++previews;
  form.ariaBusy = true;
  const post = (route, body) => call(`v1/games/${game.id}/${route}`, { body });
  byId("add-seat").hidden = rows.length >= game.max_players;
  for (const row of rows) row.querySelector("button").disabled = rows.length <= game.min_players;
  byId("boards").parentNode.hidden =
    game.boards.length < 2 || byId("campaign").checked || Boolean(brought.components ?? byId("components").value);
  byId("timeout").parentNode.hidden = !byId("clock").value;
  byId("sample").href = `v1/games/${game.id}/components?board=${encodeURIComponent(byId("boards").value)}`;
  try {
    const { state } = await post("new", await request());
    if (number !== previews) return;
    const [picture, guide] = await Promise.all([post("render", { state }), post("guide", { state })]);
    if (number !== previews) return;
    complain();
    showPicture(picture);
    showGuide(guide);
    setGlossary(guide.glossary);
    fill(byId("goal"), make("b", {}, "Goal: "), guide.goal);
    const sides = guide.roles.length > 1 ? guide.seats : [];
    rows.forEach((row, index) => fill(row.querySelector("output"), sides[index] && `Plays ${sides[index].plays}`));
  } catch (problem) {
    if (number === previews) complain(problem);
  } finally {
    if (number === previews) form.ariaBusy = false;
  }
}

/** Say what is wrong in the form's own words, and return the control at fault. With no problem, clear the last. */
function complain(problem) {
  const { pointer = "", detail = problem?.message } = problem?.errors?.[0] ?? problem ?? {};
  const [, field, ...within] = pointer.split("/");
  const [control, place] =
    {
      players: [
        seatRows()[within[0]]?.firstChild,
        within.length ? `The name of seat ${Number(within[0]) + 1}` : "Seats",
      ],
      options: [byId(`option:${within[0]}`), words(within[0])],
      components: [byId("components"), `In the components file${within.length ? `, at ${within.join("/")}` : ""}`],
    }[field] ?? [];
  fill(byId("fault"), problem && [place && `${place}: `, prose(detail)]);
  if (byId("more").contains(control)) byId("more").open = true;
  return control ?? byId("start").lastChild;
}

const fault = (pointer, detail) => Object.assign(new Error(detail), { pointer });
const seatRows = () => [...byId("seats").children];

function seats() {
  return seatRows().map(({ children: [name, playedBy] }) => {
    const [kind, bot] = playedBy.value.split(":");
    return { player: name.value.trim(), kind, bot };
  });
}

function timing() {
  return byId("clock").value
    ? { move_seconds: Number(byId("clock").value), on_timeout: byId("timeout").value }
    : undefined;
}

/** The body of `new`. */
async function request() {
  const players = seats().map((seat) => seat.player);
  if (players.includes("")) throw fault(`/players/${players.indexOf("")}`, "It cannot be empty.");
  const options = game.options.map(({ name, values }) => {
    const control = byId(`option:${name}`);
    if (!control.validity.valid) throw fault(`/options/${name}`, control.validationMessage);
    if (values) return [name, values[control.selectedIndex]];
    return [name, { checkbox: control.checked, number: control.valueAsNumber, text: control.value }[control.type]];
  });
  const components = (await componentsFile()) ?? brought.components;
  const setup = byId("campaign").checked ? { campaign: brought.campaign ?? {} } : undefined;
  const board = components || setup ? undefined : byId("boards").value || undefined;
  return { players, board, components, setup, options: Object.fromEntries(options) };
}

/** A file holds the components, or the whole reply that they were fetched in. */
async function componentsFile() {
  const [file] = byId("components").files;
  try {
    const data = file && JSON.parse(await file.text());
    return file && (data.components ?? data);
  } catch (error) {
    throw fault("/components", `It cannot be read as JSON. ${error.message}`);
  }
}

function gameChoice(each, checked) {
  const { name, summary, min_players: least, max_players: most } = each;
  return make(
    "label",
    { className: "game" },
    make("input", { type: "radio", name: "game", checked, onchange: () => choose(each) }),
    make("b", {}, name),
    make("span", { className: "quiet" }, `${least === most ? least : `${least}–${most}`} players`),
    make("span", { className: "summary" }, summary),
  );
}

function addSeat() {
  const taken = seats().map((seat) => seat.player);
  const player = NAMES.find((name) => !taken.includes(name)) ?? `player ${taken.length + 1}`;
  byId("seats").append(seatRow({ player, kind: taken.length ? "bot" : "person" }));
}

function seatRow({ player, kind, bot }) {
  const [usual, ...others] = game.bots;
  const kinds = [
    ["person", "Person here"],
    ["link", "Person by link"],
    ["bot", `Bot: ${usual}`],
    ...others.map((name) => [`bot:${name}`, `Bot: ${name}`]),
  ];
  const chosen = others.includes(bot) ? `bot:${bot}` : kind;
  const remove = () => {
    row.remove();
    preview();
    byId("add-seat").focus();
  };
  const row = make(
    "div",
    { className: "row" },
    make("input", { value: player, maxLength: 40, ariaLabel: "Name" }),
    make(
      "select",
      { ariaLabel: "Played by" },
      kinds.map(([value, text]) => make("option", { value, selected: value === chosen }, text)),
    ),
    button("×", remove, { ariaLabel: "Remove this seat" }),
    make("output", { className: "quiet" }),
  );
  return row;
}

function optionRow({ name, description, values, minimum: min = "", maximum: max = "" }, value) {
  const id = `option:${name}`;
  let control = make("input", {
    id,
    type: typeof value === "number" ? "number" : "text",
    value,
    min,
    max,
    required: true,
  });
  if (typeof value === "boolean") control = make("input", { id, type: "checkbox", checked: value });
  if (values)
    control = make(
      "select",
      { id },
      values.map((each) => make("option", { selected: each === value }, words(each))),
    );
  return [make("label", { className: "row" }, words(name), control), quiet(prose(description))];
}

form.onchange = preview;
byId("add-seat").onclick = () => {
  addSeat();
  preview();
};
