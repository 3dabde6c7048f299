// The running account of rolls and events.

import { byId, make } from "./dom.js";
import { citation } from "./rules.js";

const list = byId("entries");

export function clearAccount() {
  list.replaceChildren();
}

export function addEntries(entries) {
  byId("account").hidden = false;
  const following = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  list.append(...entries.filter((entry) => entry.rolls.length || entry.events.length).map(item));
  if (following) list.scrollTop = list.scrollHeight;
}

function item({ step, rolls, events }) {
  const face = (roll) => make("b", { className: "face", title: roll.kind }, roll.result);
  return make(
    "li",
    { value: step },
    rolls.map((roll) => line(roll, face(roll), " ", roll.purpose)),
    events.map((event) => line(event, event.text)),
  );
}

function line({ rule, seen_by: audience }, ...content) {
  const secret = audience && make("i", { className: "quiet" }, " (secret)");
  return make("p", {}, make("span", {}, content, secret), citation(rule));
}
