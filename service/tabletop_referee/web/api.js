// @ts-check
// Every call to the referee goes through here, and outlasts an outage.

import { answered, byId, inputById } from "./dom.js";
import { record } from "./wire.js";

const KEY = "referee:api-key";
const SLOW_MILLISECONDS = 3000;
const LONGEST_REST_MILLISECONDS = 4000;

const STOPPED = "The game has been stopped.";
/** @type {Record<string, string>} The referee words these refusals for programmers. */
const FOR_PLAYERS = {
  unauthorized: "This link does not work. Was it copied whole? If it was, it has been replaced: ask for the new one.",
  "seat-taken":
    "This seat has been taken in another browser. If that was you, open the game there, and find the link for your " +
    "other device under “Links to this table”. If it was not, tell the host, who can replace your link until the game begins.",
  "not-found": "The referee does not have this game. It may have expired, or been deleted.",
  "stale-state": "The game had moved on.",
  "session-closed": "The game is over.",
  "session-rolled-back": STOPPED,
  "log-lost": STOPPED,
  "session-full": "This game is too long to go on with.",
  "store-unavailable": "This service cannot keep games at present, so it has no links or clocks.",
};

/** @type {Map<object, string | undefined>} What to tell the player about each call that is in trouble. */
const troubles = new Map();
/** @type {Promise<boolean> | undefined} */
let keyQuestion;

/** A refusal, with the members of its RFC 9457 body. */
export class Problem extends Error {
  constructor(/** @type {{detail: string, code?: string, status?: number}} */ body) {
    const detail = FOR_PLAYERS[body.code ?? ""] ?? body.detail;
    super(detail);
    Object.assign(this, body, { detail });
    this.status = body.status;
  }
}

/**
 * @typedef {object} Options
 * @property {object | string} [body] With one, the call is a POST. A text is sent as it is.
 * @property {string} [token]
 * @property {boolean} [keyless] A refusal does not lead to the question for the API key.
 * @property {boolean} [shown] False keeps the call out of the request panel.
 * @property {boolean} [once] The referee counts a repeated request once, so any other is sent until it is answered.
 * @property {string} [trouble] What the page says meanwhile.
 * @property {number} [waits] How many seconds the referee may take on purpose.
 * @property {AbortSignal} [signal]
 */

/** @type {(path: string, options?: Options) => Promise<any>} The reply's JSON, or its text for a picture. */
export async function call(path, { body, token, keyless, shown = true, once, waits = 0, trouble, signal } = {}) {
  const takesKey = body && !token;
  /** @type {{method: string, url: string, headers: Record<string, string>, body?: string}} */
  const request = {
    method: body ? "POST" : "GET",
    url: new URL(path, document.baseURI).href,
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/json" }),
    },
    body: typeof body === "object" ? JSON.stringify(body) : body,
  };
  const complain = () => {
    if (!once) troubles.set(request, trouble);
    report();
  };
  try {
    for (let attempt = 1; ; attempt++) {
      const key = takesKey && sessionStorage.getItem(KEY);
      if (key) request.headers["X-API-Key"] = key;
      const slow = setTimeout(complain, waits * 1000 + SLOW_MILLISECONDS);
      // Each try gets longer, so that a slow line is not taken for a dead one for ever.
      const reply = await send(request, waits + Math.min(8 * attempt, 40), signal);
      clearTimeout(slow);
      signal?.throwIfAborted();
      if (shown) record(request, reply);
      if (reply.ok) return reply.json ?? reply.text;
      if (reply.status === 401 && takesKey && !keyless) {
        if (await askForKey(Boolean(key))) continue;
        throw new Error("This service starts no game without its API key.");
      }
      const isPassing = reply.status === 0 || reply.status === 429 || reply.status >= 502;
      if (once || !isPassing) {
        throw new Problem(reply.json?.code ? reply.json : { detail: "The referee cannot be reached." });
      }
      complain();
      await rest(Number(reply.retryAfter) * 1000 || Math.min(250 * 2 ** attempt, LONGEST_REST_MILLISECONDS));
    }
  } finally {
    troubles.delete(request);
    report();
  }
}

/** @param {{url: string} & RequestInit} request @param {number} seconds @param {AbortSignal} [cancelled] */
async function send({ url, ...options }, seconds, cancelled) {
  const signal = AbortSignal.any([AbortSignal.timeout(seconds * 1000), cancelled ?? []].flat());
  try {
    const response = await fetch(url, { ...options, cache: "no-store", signal });
    const text = await response.text();
    const json = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : undefined;
    return { ok: response.ok, status: response.status, retryAfter: response.headers.get("Retry-After"), text, json };
  } catch (error) {
    return { ok: false, status: 0, text: String(error) };
  }
}

/** Ends early when the browser finds the network again. */
function rest(/** @type {number} */ milliseconds) {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(milliseconds);
    signal.onabort = resolve;
    addEventListener("online", resolve, { signal });
  });
}

function report() {
  const text = troubles.size ? ([...troubles.values()].find(Boolean) ?? "Trying again…") : "";
  byId("line").textContent = text && `The referee does not answer. ${text}`;
}

/** Calls that are refused together share one question. */
function askForKey(/** @type {boolean} */ wasWrong) {
  byId("key-wrong").hidden = !wasWrong;
  keyQuestion ??= answered("key").then((isGiven) => {
    if (isGiven) sessionStorage.setItem(KEY, inputById("key-text").value.replaceAll(/[^!-~]/g, ""));
    keyQuestion = undefined;
    return isGiven;
  });
  return keyQuestion;
}
