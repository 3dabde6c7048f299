// What an action needs and what it can lead to, as a list of bars.

import { make, quiet } from "./dom.js";

const MOST_SHOWN = 8;

export function oddsList({ needs, outcomes }) {
  const rows = outcomes.slice(0, MOST_SHOWN).map(({ probability, text }) => {
    const [ways, outOf] = probability.split("/");
    return make(
      "li",
      {},
      make("b", {}, probability),
      make("meter", { value: ways / outOf, ariaLabel: "Probability" }),
      make("span", { className: "quiet" }, `${Number(((100 * ways) / outOf).toPrecision(2))}%`),
      make("p", {}, text),
    );
  });
  const rest = outcomes.length - rows.length;
  const list = make("ul", { className: "odds", ariaLabel: "Odds" }, rows, rest > 0 && make("li", {}, `${rest} more`));
  return [list, needs.map((need) => quiet(need))];
}
