// What an action can lead to, as a list of bars.

import { make } from "./dom.js";

const MOST_SHOWN = 8;

export function oddsList(outcomes) {
  const always = (event) => outcomes.every((outcome) => outcome.events.some((other) => other.text === event.text));
  const rows = outcomes.slice(0, MOST_SHOWN).map(({ probability, events }) => {
    const [ways, outOf] = probability.split("/");
    const story = events.filter((event) => !always(event)).map((event) => event.text);
    return make(
      "li",
      {},
      make("b", {}, probability),
      make("meter", { value: ways / outOf, ariaLabel: "Probability" }),
      make("span", { className: "quiet" }, `${Number(((100 * ways) / outOf).toPrecision(2))}%`),
      make("p", {}, story.join(" ") || "Nothing more happens."),
    );
  });
  const rest = outcomes.length - rows.length;
  return make("ul", { className: "odds", ariaLabel: "Odds" }, rows, rest > 0 && make("li", {}, `${rest} more`));
}
