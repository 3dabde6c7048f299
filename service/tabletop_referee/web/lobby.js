// @ts-check
// The form that sets up a game, with a picture of what it would start.

import { call } from "./api.js";
import { showCampaign } from "./campaign.js";
import { components, downloadSample, hasComponents, removeFile, takeFile } from "./components.js";
import { byId, fill, inputById, make, prose, quiet, selectById, words } from "./dom.js";
import { followMyGames } from "./mygames.js";
import { showPicture } from "./picture.js";
import { attempt, loadRules, notify, showGuide } from "./rules.js";
import { keep } from "./saved.js";
import { addSeat, nameControl, seatFor, seats, showSides } from "./seating.js";
import { startTable } from "./tables.js";

/** @import { Game, Guide, Option } from "./replies.js" */
/** @import { Saved, Timing } from "./saved.js" */
/** @import { Table } from "./tables.js" */

/** @type {[string, Timing | undefined][]} */
const CLOCKS = [
  ["No limit", undefined],
  ["30 seconds a move", { move_seconds: 30 }],
  ["1 minute a move", { move_seconds: 60 }],
  ["5 minutes a move", { move_seconds: 300 }],
  ["1 hour a move", { move_seconds: 3600 }],
  ["1 day a move", { move_seconds: 86400 }],
  ["5 minutes each, plus 5 seconds a turn", { bank_seconds: 300, increment_seconds: 5 }],
  ["20 minutes each, plus 15 seconds a turn", { bank_seconds: 1200, increment_seconds: 15 }],
  ["3 days each, plus 1 day a turn", { bank_seconds: 259200, increment_seconds: 86400 }],
];

const form = byId("lobby");
/** @type {Game} */
let game;
/** @type {Saved | undefined} A mission that has ended, if the lobby was opened for its sequel. */
let lastMission;
let previews = 0;

/** The campaign that the form goes on with. It waits in its record while another game is looked at. */
const sequel = () => (lastMission?.game === game.id && lastMission.sequel) || undefined;

/** @type {(games: Game[], after?: Saved) => Promise<Table>} Resolves to the table once one has been started. */
export function runLobby(games, after) {
  const leaving = new AbortController();
  // Whoever has added games to the service has come for those.
  const offered = games.toSorted((one, other) => Number(one.is_built_in) - Number(other.is_built_in));
  const first = games.find(({ id }) => id === after?.game) ?? offered[0];
  lastMission = after;
  followMyGames(games, leaving.signal).catch((problem) => leaving.signal.aborted || notify(problem));
  byId("games").append(...offered.map((each) => gameChoice(each, each === first)));
  fill(
    byId("clock"),
    CLOCKS.map(([text]) => make("option", {}, text)),
  );
  form.hidden = false;
  choose(first);
  preview();

  return new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      form.inert = true;
      try {
        const table = await startTable(game.id, request(), seats(), timing());
        if (lastMission && sequel() && inputById("campaign").checked) keep(lastMission, { sequel: null });
        previews++;
        leaving.abort();
        form.hidden = byId("saved").hidden = true;
        resolve(table);
      } catch (/** @type {any} */ problem) {
        form.inert = false;
        complain(problem).focus();
      }
    };
  });
}

function choose(/** @type {Game} */ chosen) {
  game = chosen;
  const draft = sequel();
  removeFile();
  fill(byId("boards"), game.boards.map(boardChoice));
  fill(
    byId("options"),
    game.options.map((option) => optionRow(option, draft?.options?.[option.name] ?? option.default)),
  );
  byId("campaign-row").hidden = !game.has_campaign;
  inputById("campaign").checked = Boolean(draft);
  fill(byId("campaign-text"), draft ? `Go on with the campaign: ${draft.title}` : "Play a campaign");
  byId("own-components").hidden = !game.boards.length;
  if (draft?.timing) setTiming(draft.timing);
  seatFor(game, preview, draft?.seats);
  loadRules(game).catch(notify);
}

async function preview() {
  const number = ++previews;
  // A guest comes for the list of games, and has no API key to give.
  const keyless = number === 1 && !byId("saved").hidden;
  /** @type {(route: string, body: object) => Promise<any>} */
  const post = (route, body) => call(`v1/games/${game.id}/${route}`, { body, keyless });
  form.ariaBusy = "true";
  try {
    await takeFile(game.id);
    byId("boards-row").hidden = game.boards.length < 2 || inputById("campaign").checked || hasComponents();
    byId("timeout-row").hidden = !timing();
    const { state } = await post("new", request());
    if (number !== previews) return;
    /** @type {[string, Guide]} */
    const [picture, guide] = await Promise.all([post("render", { state }), post("guide", { state })]);
    if (number !== previews) return;
    fill(byId("fault"));
    showPicture(picture);
    showGuide(guide);
    showCampaign(sequel() && guide.campaign);
    showSides(guide);
    fill(byId("goal"), make("b", {}, "Goal: "), guide.goal);
  } catch (/** @type {any} */ problem) {
    if (number === previews && problem.status !== 401) complain(problem);
  } finally {
    if (number === previews) form.ariaBusy = "false";
  }
}

/** @typedef {{pointer?: string, detail?: string}} Fault */

/** Say what is wrong in the form's own words, and return the control at fault. */
function complain(/** @type {Error & Fault & {errors?: Fault[]}} */ problem) {
  const { pointer = "", detail = problem.message } = problem.errors?.[0] ?? problem;
  const [, part, ...within] = pointer.split("/");
  const inFile = within.map((name) => (/^\d+$/.test(name) ? `item ${Number(name) + 1}` : `“${name}”`)).join(", ");
  /** @type {Record<string, [HTMLElement | undefined, string]>} */
  const places = {
    players: [nameControl(Number(within[0])), within.length ? `The name of seat ${Number(within[0]) + 1}` : "Seats"],
    options: [byId(`option:${within[0]}`), words(within[0])],
    components: [byId("components"), `In the components file${inFile && `, under ${inFile}`}`],
  };
  const [control = byId("start-button"), place] = places[part] ?? [];
  // A refusal may begin with the place that it is about, which has been put in other words here.
  fill(byId("fault"), place && `${place}: `, prose(detail.replace(/^\/\S*: /, "")));
  if (byId("more").contains(control)) byId("more").setAttribute("open", "");
  return control;
}

/** @type {(pointer: string, detail: string) => Error} */
const fault = (pointer, detail) => Object.assign(new Error(detail), { pointer });

function timing() {
  const [, clock] = CLOCKS[selectById("clock").selectedIndex];
  return clock && { ...clock, on_timeout: selectById("timeout").value };
}

function setTiming(/** @type {Timing} */ { move_seconds: move, bank_seconds: bank, on_timeout: onTimeout = "bot" }) {
  const index = CLOCKS.findIndex(([, each]) => each?.move_seconds === move && each?.bank_seconds === bank);
  selectById("clock").selectedIndex = Math.max(index, 0);
  selectById("timeout").value = onTimeout;
}

/** The body of `new`. */
function request() {
  const players = seats().map((seat) => seat.player);
  if (players.includes("")) throw fault(`/players/${players.indexOf("")}`, "It cannot be empty.");
  const options = Object.fromEntries(game.options.map((option) => [option.name, valueOf(option)]));
  const setup = inputById("campaign").checked ? { campaign: sequel()?.campaign ?? {} } : undefined;
  const board = hasComponents() || setup ? undefined : selectById("boards").value || undefined;
  try {
    return { players, board, components: components(), setup, options };
  } catch (/** @type {any} */ error) {
    throw fault("/components", error.message);
  }
}

function valueOf(/** @type {Option} */ { name, values }) {
  if (values) return values[selectById(`option:${name}`).selectedIndex];
  const control = inputById(`option:${name}`);
  if (!control.validity.valid) throw fault(`/options/${name}`, control.validationMessage);
  return { checkbox: control.checked, number: control.valueAsNumber }[control.type] ?? control.value;
}

/** Where boards share a title, the later ones show their names too. */
function boardChoice(/** @type {string} */ value) {
  const title = game.board_titles[value];
  const isFirst = game.boards.find((each) => game.board_titles[each] === title) === value;
  return make("option", { value, selected: value === game.first_game.board }, title, !isFirst && ` (${value})`);
}

function gameChoice(/** @type {Game} */ each, /** @type {boolean} */ checked) {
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

function optionRow(/** @type {Option} */ option, /** @type {unknown} */ value) {
  return [
    make("label", { className: "row" }, words(option.name), controlFor(option, value)),
    quiet(prose(option.description)),
  ];
}

function controlFor(/** @type {Option} */ { name, values, minimum, maximum }, /** @type {unknown} */ value) {
  const id = `option:${name}`;
  const choices = values?.map((each) => make("option", { selected: each === value }, words(each)));
  if (choices) return make("select", { id }, choices);
  if (typeof value === "boolean") return make("input", { id, type: "checkbox", checked: value });
  const type = typeof value === "number" ? "number" : "text";
  return make("input", {
    id,
    type,
    value: `${value}`,
    min: `${minimum ?? ""}`,
    max: `${maximum ?? ""}`,
    required: true,
  });
}

form.onchange = preview;
byId("add-seat").onclick = () => {
  addSeat();
  preview();
};
byId("remove-file").onclick = () => {
  removeFile();
  preview();
  byId("components").focus();
};
byId("sample").onclick = attempt(() => downloadSample(game.id, selectById("boards").value));
