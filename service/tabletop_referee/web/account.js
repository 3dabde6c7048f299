// What happened: the running account, and the newest of it beside the board, with its dice and cards.

import { byId, fill, make, words } from "./dom.js";
import { citation } from "./rules.js";

const LONGEST_OPEN_SET_UP = 3;

const list = byId("entries");
let newest = [];

export function clearAccount() {
  newest = [];
  fill(list);
  fill(byId("latest"));
}

/** An entry with only what `viewer` may know of it. */
export function seenBy(viewer, entry) {
  const seen = (item) => !item.seen_by || item.seen_by.includes(viewer);
  return { ...entry, events: entry.events.filter(seen), rolls: entry.rolls.filter(seen) };
}

export function addEntries(entries) {
  const told = entries.filter((entry) => entry.rolls.length || entry.events.length);
  const following = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  byId("account").hidden = false;
  list.append(...told.map(item));
  if (following) list.scrollTop = list.scrollHeight;
  showLatest(told.filter((entry) => entry.step));
}

/** The last two steps, but a roll outstays a few steps that have none. */
function showLatest(entries) {
  if (!entries.length) return;
  newest = [...newest, ...entries].slice(-4);
  const earlier = newest.slice(0, -1);
  const shown = [earlier.findLast((entry) => entry.rolls.length) ?? earlier.at(-1), newest.at(-1)].filter(Boolean);
  const row = ({ rolls, events }) => {
    const text = events.length ? events.map((event) => event.text).join(" ") : rolls[0].purpose;
    return make("p", {}, rolls.map(face), make("span", {}, text));
  };
  fill(byId("latest"), shown.map(row));
}

const isDie = (roll) => /^\d+$/.test(roll.result);

/** A die, a coin or a card. One that is named for a colour has that colour. */
function face(roll) {
  const drawn = make("b", { className: isDie(roll) ? "face die" : "face", title: roll.purpose }, words(roll.result));
  const colour = roll.result.split("-").find((word) => /^[a-z]+$/.test(word) && CSS.supports("color", word));
  if (colour) drawn.style.borderLeft = `18px solid ${colour}`;
  return drawn;
}

function item(entry) {
  const lines = linesOf(entry).map(line);
  const isLong = !entry.step && lines.length > LONGEST_OPEN_SET_UP;
  return make("li", { value: entry.step }, isLong ? make("details", {}, make("summary", {}, "Set-up"), lines) : lines);
}

/** A roll goes on the line of the event that tells of it, and a secret goes on the line of its public part. */
function linesOf({ rolls, events }) {
  const lines = [];
  for (const { rule, text, seen_by: isSecret } of events) {
    const before = lines.at(-1);
    if (isSecret && before?.rule === rule && !before.isSecret)
      Object.assign(before, { isSecret, text: `${before.text} ${text}` });
    else lines.push({ rule, text, isSecret, rolls: [] });
  }
  const untold = rolls.filter((roll) => {
    const told = lines.filter(({ rule }) => rule === roll.rule);
    if (isDie(roll)) (told.find((each) => !each.rolls.length) ?? told.at(-1))?.rolls.push(roll);
    // An event names the card or the square that was picked, whichever rule it cites.
    return !told.length && (isDie(roll) || !lines.length);
  });
  const own = [...Map.groupBy(untold, (roll) => roll.purpose)].map(([text, rolls]) => {
    return { text, rolls, rule: rolls[0].rule, isSecret: rolls[0].seen_by };
  });
  return [...own, ...lines];
}

function line({ rule, text, rolls, isSecret }) {
  const secret = isSecret && make("i", { className: "quiet" }, " (secret)");
  return make("p", {}, make("span", {}, rolls.map(face), text, secret), citation(rule));
}
