// Holds an engine to the vectors for the rules that it claims.
//
//   referee vectors candyland --inline-boards | node check.mjs candyland.mjs

import process from "node:process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";

const { route, claims, answer } = await import(pathToFileURL(process.argv[2]));

// What the rules decide. Sentences may be worded in any way.
function facts({ status, reply }) {
  const { state, to_act, finished, winners, code, rule } = reply;
  const events = reply.events?.map((event) => ({ ...event, text: null }));
  return { status, state, events, to_act, finished, winners, code, rule };
}

let [passed, failed] = [0, 0];
const untested = new Set(claims);
for await (const line of createInterface({ input: process.stdin })) {
  const vector = JSON.parse(line);
  if (vector.route !== route || !vector.rules.every((rule) => claims.includes(rule))) continue;
  for (const rule of vector.rules) untested.delete(rule);
  const [expected, actual] = [facts(vector), facts(answer(vector.request))];
  const wrong = Object.keys(expected).filter((part) => !isDeepStrictEqual(expected[part], actual[part]));
  if (wrong.length) {
    console.log(`FAILED ${vector.name} (${wrong.join(", ")})`);
    failed += 1;
  } else {
    passed += 1;
  }
}
for (const rule of untested) console.log(`UNTESTED ${rule}`);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed || untested.size ? 1 : 0;
