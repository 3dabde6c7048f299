// How to play: the guide and the rule catalogue, under topics and with a search. And everything that cites a rule.

import { call } from "./api.js";
import { button, byId, fill, make, prose } from "./dom.js";

let byRuleId = new Map();
let newest;

export async function loadRules(game, version) {
  const asked = (newest = call(`v1/games/${game.id}/rules${version ? `?rules_version=${version}` : ""}`));
  const { rules } = await asked;
  if (asked !== newest) return;
  byRuleId = new Map(rules.map((rule) => [rule.id, rule]));
  byId("rules-title").textContent = `How to play ${game.name}`;
  fill(byId("catalogue"), topics(rules, ruleEntry));
}

export function showGuide({ goal, roles, turn, glossary }) {
  const entries = [
    { topic: "The goal", text: goal },
    ...(roles.length > 1 ? roles.map(({ name, text }) => ({ topic: "The sides", term: name, text })) : []),
    ...turn.map((text) => ({ topic: "A turn", text })),
    ...glossary,
  ];
  const entry = ({ term, text }) => make("li", {}, term && make("b", {}, `${term}. `), prose(text));
  fill(byId("guide"), topics(entries, entry));
  if (byId("rules").open) search();
}

function topics(entries, drawn) {
  return [...Map.groupBy(entries, (entry) => entry.topic)].map(([topic, members]) =>
    make("section", {}, make("h3", {}, topic), make("ul", {}, members.map(drawn))),
  );
}

function ruleEntry({ id, kind, text }) {
  const source = make("small", {}, make("span", { className: `kind ${kind}` }, kind), " ", id);
  return make("li", { id: `rule:${id}`, tabIndex: -1 }, make("p", {}, prose(text)), source);
}

/** Leaves the entries that have every word of the search, in themselves or in their topic. */
function search() {
  const wanted = byId("search").value.toLowerCase().split(/\s+/);
  const sections = [...byId("rules").querySelectorAll("section")];
  for (const section of sections) {
    for (const entry of section.querySelectorAll("li")) {
      const text = `${section.firstChild.textContent} ${entry.textContent}`.toLowerCase();
      entry.hidden = !wanted.every((word) => text.includes(word));
    }
    section.hidden = !section.querySelector("li:not([hidden])");
  }
  const found = sections.filter((section) => !section.hidden);
  const link = (section) =>
    button(section.firstChild.textContent, () => section.scrollIntoView(), { className: "link" });
  const row = (heading, part) => {
    const links = found.filter((section) => section.parentNode.id === part).map(link);
    return links.length > 0 && make("p", {}, make("b", {}, heading), links);
  };
  const rows = [row("In short", "guide"), row("Every rule", "catalogue")];
  fill(byId("topics"), found.length ? rows : "Nothing in the rules has those words.");
}

function open(id) {
  byId("search").value = "";
  search();
  byId("rules").showModal();
  const rule = byId(`rule:${id}`);
  (rule ?? byId("topics")).scrollIntoView({ block: "center" });
  rule?.focus();
}

export const ruleText = (id) => byRuleId.get(id)?.text ?? "";

/** A tag with the rule's kind, which opens the catalogue at that rule. */
export function citation(id) {
  const kind = byRuleId.get(id)?.kind;
  const properties = { className: `kind ${kind}`, title: "Read the rule", ariaLabel: `${kind} rule ${id}` };
  return kind && button(kind, () => open(id), properties);
}

/** Show what went wrong, or with no problem, clear the last. */
export function notify(problem) {
  fill(byId("notice"), problem && [prose(problem.message), " ", citation(problem.rule)]);
  if (problem) byId("notice").scrollIntoView({ block: "nearest" });
}

/** A handler that clears the last notice, and leaves one of its own if it fails. */
export function attempt(deed) {
  return async (...given) => {
    notify();
    try {
      await deed(...given);
    } catch (problem) {
      notify(problem);
    }
  };
}

byId("search").oninput = search;
byId("show-rules").onclick = () => open();
