// @ts-check
// What happened: the running account, with its dice and cards. It grows to show all that is news.

import { byId, fill, make, words } from "./dom.js";
import { citation } from "./rules.js";

/** @import { Entry, GameEvent, Roll } from "./replies.js" */
/** @typedef {{rule: string, text: string, rolls: Roll[], isSecret: boolean}} Line */

const MOST_LINES_APART = 3;
const LATEST_STEPS = 4;

const list = byId("entries");

export function clearAccount() {
  byId("account").hidden = true;
  fill(list);
  fill(byId("spoken"));
}

export const actorOf = (/** @type {Entry} */ { input, by }) => input?.player ?? by;

/** An entry with only what `viewer` may know of it. */
export function seenBy(/** @type {string | undefined} */ viewer, /** @type {Entry} */ entry) {
  const seen = (/** @type {GameEvent | Roll} */ { seen_by: only }) => !only || only.some((each) => each === viewer);
  return { ...entry, events: entry.events.filter(seen), rolls: entry.rolls.filter(seen) };
}

export function addEntries(/** @type {Entry[]} */ entries) {
  byId("account").hidden = false;
  list.append(...entries.filter((entry) => entry.rolls.length || entry.events.length).map(item));
  fitNews();
}

/** All that the account holds so far is old news. */
export function markAsRead() {
  for (const entry of list.querySelectorAll(".news")) entry.classList.remove("news");
}

/** The style sheet makes room for the news as far as it can, and for the latest long step before all else. */
function fitNews() {
  const heights = [...list.querySelectorAll(".news")].map((entry) => entry.getBoundingClientRect().height);
  const total = (/** @type {number[]} */ some) => `${some.reduce((sum, height) => sum + height, 0)}px`;
  // Bots answer at once, so the step that matters may be followed by a few of theirs.
  const latest = heights.slice(-LATEST_STEPS);
  list.style.setProperty("--news", total(heights));
  list.style.setProperty("--newest", total(latest.slice(latest.lastIndexOf(Math.max(...latest)))));
  list.scrollTop = list.scrollHeight;
}

/** An entry as it is to be read aloud. */
export function spoken(/** @type {Entry} */ entry) {
  const said = (/** @type {Line} */ { text, rolls }) =>
    entry.events.some((event) => text.startsWith(event.text)) ? text : `${text}: ${rolls.map(nameOf)}.`;
  return linesOf(entry).map(said).join(" ");
}

const isDie = (/** @type {Roll} */ roll) => /^\d+$/.test(roll.result);

/** A playing card gets the sign of its suit. */
function nameOf(/** @type {Roll} */ { result }) {
  const [, rank, suit] = result.match(/^(10|[2-9JQKA])([CDHS])$/) ?? [];
  return rank ? rank + "♣♦♥♠"["CDHS".indexOf(suit)] : words(result);
}

/** A die, a coin or a card. One that is named for a colour has that colour. */
function face(/** @type {Roll} */ roll) {
  const drawn = make("b", { className: isDie(roll) ? "face die" : "face", title: roll.purpose }, nameOf(roll));
  const colour = roll.result.split("-").find((word) => /^[a-z]+$/.test(word) && CSS.supports("color", word));
  if (colour) drawn.style.borderLeft = `14px solid ${colour}`;
  return drawn;
}

function item(/** @type {Entry} */ entry) {
  const lines = linesOf(entry).map(line);
  const isLong = lines.length > MOST_LINES_APART;
  const content = isLong && !entry.step ? make("details", {}, make("summary", {}, "Set-up"), lines) : lines;
  return make("li", { value: entry.step, className: isLong ? "news long" : "news" }, content);
}

/** A secret goes on the line of its public part, and a roll on the line of the event that tells of it. */
function linesOf(/** @type {Entry} */ { step, rolls, events }) {
  /** @type {Line[]} */
  const lines = [];
  for (const event of events) {
    const [before, isSecret] = [lines.at(-1), Boolean(event.seen_by)];
    if (isSecret && before?.rule === event.rule && !before.isSecret)
      Object.assign(before, { isSecret, text: `${before.text} ${event.text}` });
    else lines.push({ rule: event.rule, text: textOf(event), isSecret, rolls: [] });
  }
  const untold = rolls.filter((roll) => {
    const told = lines.filter(({ rule }) => rule === roll.rule);
    // A step's only roll is what its events are about, whichever rule they cite.
    const home =
      told.find((each) => !each.rolls.length) ?? told.at(-1) ?? (rolls.length === 1 && !roll.seen_by && lines[0]);
    if (home && (step || isDie(roll))) home.rolls.push(roll);
    return !home && (isDie(roll) || !lines.length);
  });
  const own = [...Map.groupBy(untold, (roll) => roll.purpose)].map(([text, rolls]) => {
    return { text, rolls, rule: rolls[0].rule, isSecret: Boolean(rolls[0].seen_by) };
  });
  // An open roll leads to the events. A secret one is for what comes after them.
  return [...own.filter(({ isSecret }) => !isSecret), ...lines, ...own.filter(({ isSecret }) => isSecret)];
}

/** Stored logs word a change of seat for programmers. */
function textOf(/** @type {GameEvent} */ { type, text, player, bot }) {
  if (type !== "seat-changed") return text;
  return bot ? `A bot plays for ${player}.` : `${player} takes the seat again.`;
}

function line(/** @type {Line} */ { rule, text, rolls, isSecret }) {
  const secret = isSecret && make("i", { className: "quiet" }, " (secret)");
  return make("p", {}, make("span", {}, rolls.map(face), text, secret), citation(rule));
}

addEventListener("resize", fitNews);
