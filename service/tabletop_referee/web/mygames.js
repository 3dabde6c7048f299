// @ts-check
// The lobby's list of the games that this browser keeps, with whose move it is in each. One waiting call follows all.

import { call } from "./api.js";
import { notificationButton, notifyOfMove, setTitle, speak } from "./attention.js";
import { agreed, button, byId, fill, listed, make, quiet, refill, when } from "./dom.js";
import { verdictOf } from "./ending.js";
import { parsed, progressOf } from "./picture.js";
import { addressOf, forget, keep, newestFirst, playersOf, recall, tokenOf, UNDEALT } from "./saved.js";
import { WAIT_SECONDS } from "./session.js";
import { tableOf } from "./tables.js";

/** @import { Game, Result } from "./replies.js" */
/** @import { Saved } from "./saved.js" */

const MOST_FOLLOWED = 1000;

/** @type {(games: Game[], record: Saved) => string} */
const nameOf = (games, record) => games.find(({ id }) => id === record.game)?.name ?? record.game;

/** The people at this browser whose move it is. */
function dueIn(/** @type {Saved} */ record) {
  return record.isOver ? [] : playersOf(record, "person").filter((player) => record.glance?.toAct.includes(player));
}

/** Show the list, and keep it fresh until the `signal`. */
export async function followMyGames(/** @type {Game[]} */ games, /** @type {AbortSignal} */ signal) {
  // The first call asks after every game, since a record knows only what this browser last saw.
  /** @type {Map<string, number>} */
  const heard = new Map();
  for (list(games); ; list(games)) {
    const followed = newestFirst()
      .filter((record) => record.session && !record.isOver && tokenOf(record) && heard.get(record.id) !== Infinity)
      .slice(0, MOST_FOLLOWED);
    if (!followed.length) return;
    const sessions = followed.map((record) => ({ token: tokenOf(record), after: heard.get(record.id) ?? -1 }));
    const options = { waits: WAIT_SECONDS, shown: false, keyless: true, signal };
    const reply = await call("v1/wait", { body: { wait: WAIT_SECONDS, sessions }, ...options });
    for (const item of reply.sessions) {
      // It may have been forgotten during the wait.
      const record = recall(followed[item.index].id);
      if (!record) continue;
      heard.set(record.id, item.code ? Infinity : (item.session.step ?? -1));
      if (item.code) keep(record, { glance: { ...UNDEALT, ...record.glance, toAct: [], outcome: "It cannot go on." } });
      else await note(games, record, item);
    }
  }
}

/** @type {(games: Game[], record: Saved, news: Result) => Promise<void>} */
async function note(games, record, { session, to_act: toAct = [], finished }) {
  const { step = -1, status, rolled_back: isStopped } = session ?? {};
  const table = tableOf(record);
  const isOver = finished || status === "closed" || isStopped;
  const glance = { ...record.glance, step, toAct, outcome: "" };
  if (step >= 0 && step !== record.glance?.step) {
    glance.progress = progressOf(parsed(await table.ask("render", undefined, step, {}, { shown: false })));
  }
  if (isOver) glance.outcome = verdictOf(await table.standing());
  const due = dueIn(keep(record, { glance, isOver }));
  if (!due.some((player) => !dueIn(record).includes(player))) return;
  speak(`Your move in ${nameOf(games, record)}.`);
  notifyOfMove(nameOf(games, record), `${listed(due)} to move`, addressOf(record));
}

function list(/** @type {Game[]} */ games) {
  const rank = (/** @type {Saved} */ record) => (dueIn(record).length ? 0 : record.isOver ? 2 : 1);
  const records = newestFirst().sort((one, other) => rank(one) - rank(other));
  const [live, finished] = [true, false].map((wanted) =>
    records.filter(({ isOver, sequel }) => (!isOver || Boolean(sequel)) === wanted),
  );
  const row = (/** @type {Saved} */ record) => rowFor(games, record);
  byId("saved").hidden = !records.length;
  byId("finished").hidden = !finished.length;
  refill(byId("live-games"), live.map(row));
  refill(byId("finished-games"), finished.map(row));
  fill(byId("finished-count"), `Finished games (${finished.length})`);
  fill(byId("notifying"), live.some(({ session }) => session) && notificationButton());
  setTitle(
    "My games",
    records.some((record) => dueIn(record).length),
  );
}

function rowFor(/** @type {Game[]} */ games, /** @type {Saved} */ record) {
  const { glance, seats, sequel, savedAt = 0 } = record;
  const name = nameOf(games, record);
  const titles = games.find(({ id }) => id === record.game)?.board_titles ?? {};
  const remove = async () => {
    const lost = sequel ? "campaign" : "game";
    if (!(await agreed(`Forget this ${lost} of ${name}? This browser will have no way back into it.`, "Forget it")))
      return;
    forget(record);
    list(games);
  };
  const facts = [
    listed(glance?.players ?? seats.map(({ player }) => player)),
    !seats.length && "watching",
    Object.keys(titles).length > 1 && titles[glance?.board ?? ""],
    glance?.progress,
    when(savedAt),
  ];
  return make(
    "li",
    { className: "row" },
    make(
      "div",
      {},
      make("p", {}, make("a", { href: addressOf(record) }, name), " ", stateOf(record)),
      quiet(facts.filter(Boolean).join(" · ")),
      sequel &&
        make("a", { href: `#after=${encodeURIComponent(record.id)}` }, `Go on with the campaign: ${sequel.title}`),
    ),
    button("Forget", remove, { className: "link", ariaLabel: `Forget this game of ${name}` }),
  );
}

function stateOf(/** @type {Saved} */ record) {
  const { step, outcome, toAct = [] } = record.glance ?? {};
  if (dueIn(record).length) return make("b", { className: "due" }, `Your move, ${listed(dueIn(record))}`);
  if (record.isOver || outcome) return outcome || "Over";
  return step === UNDEALT.step ? "Not everyone has come" : toAct.length && `Waiting for ${listed(toAct)}`;
}
