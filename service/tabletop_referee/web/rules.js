// The game's rule catalogue, and everything that cites it.

import { call } from "./api.js";
import { button, byId, fill, make } from "./dom.js";

let kinds = new Map();

export async function loadRules(game) {
  const { rules } = await call(`v1/games/${game.id}/rules`);
  kinds = new Map(rules.map((rule) => [rule.id, rule.kind]));
  byId("rules-title").textContent = `The rules of ${game.name}`;
  const entries = rules.map(({ id, kind, text }) =>
    make(
      "div",
      { id: `rule:${id}`, tabIndex: -1 },
      make("dt", {}, make("code", {}, id), " ", make("span", { className: `kind ${kind}` }, kind)),
      make("dd", {}, text),
    ),
  );
  fill(byId("catalogue"), entries);
}

/** A tag with the rule's kind, which opens the catalogue at that rule. */
export function citation(id) {
  const kind = kinds.get(id);
  const open = () => {
    byId("rules").showModal();
    byId(`rule:${id}`).scrollIntoView({ block: "center" });
    byId(`rule:${id}`).focus();
  };
  return kind && button(kind, open, { className: `kind ${kind}`, title: id, ariaLabel: `${kind} rule ${id}` });
}

/** Show why something was refused, or with no problem, clear the last. */
export function notify(problem) {
  fill(byId("notice"), problem && [problem.message, " ", citation(problem.rule)]);
}

byId("show-rules").onclick = () => byId("rules").showModal();
