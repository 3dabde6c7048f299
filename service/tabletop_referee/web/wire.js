// The panel that shows recent requests and their replies.

import { byId, copy, fill, make } from "./dom.js";

const KEPT = 12;
// These follow from each move, so they wait in the list while the move itself stays on show.
const ROUTINE = /\/(render|actions|guide|log|rules|games)(\?|$)/;

let calls = [];
let chosen;

export function record(request, reply) {
  const call = { request, reply };
  if (!chosen || !ROUTINE.test(request.url)) chosen = call;
  calls = [call, ...calls].filter((each, index) => index < KEPT || each === chosen);
  show();
}

export function forgetCalls() {
  calls = [];
  chosen = undefined;
  show();
}

function show() {
  const open = byId("wire").open && chosen;
  fill(byId("calls"), open && calls.map((call) => make("option", { selected: call === chosen }, title(call))));
  byId("request").textContent = open ? requestText(chosen.request) : "";
  byId("reply").textContent = open ? `${chosen.reply.status}\n\n${pretty(chosen.reply.json) ?? chosen.reply.text}` : "";
}

const pretty = (json) => JSON.stringify(json, null, 2);
const title = ({ request, reply }) => `${request.method} ${new URL(request.url).pathname} → ${reply.status}`;
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** The API key is the operator's, so it is left for the shell to fill in. */
function headerLines({ headers }) {
  return Object.keys(headers).map((name) => `${name}: ${name === "X-API-Key" ? "$REFEREE_API_KEY" : headers[name]}`);
}

function requestText(request) {
  const body = request.body ? ["", pretty(JSON.parse(request.body))] : [];
  return [`${request.method} ${request.url}`, ...headerLines(request), ...body].join("\n");
}

function asCurl(request) {
  const headers = headerLines(request).map((line) => `-H ${line.startsWith("X-API-Key") ? `"${line}"` : quoted(line)}`);
  // A large body would not fit in an argument. It is one line of JSON, so it cannot end the here-document.
  const body = request.body ? [`--data-binary @- <<'BODY'\n${request.body}\nBODY\n`] : [];
  return [`curl -s ${quoted(request.url)}`, ...headers, ...body].join(" \\\n  ");
}

byId("wire").ontoggle = show;
byId("calls").onchange = ({ target }) => {
  chosen = calls[target.selectedIndex];
  show();
};
byId("copy-curl").onclick = ({ target }) => chosen && copy(asCurl(chosen.request), target);
