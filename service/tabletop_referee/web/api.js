// Every call to the referee goes through here, and outlasts an outage.

import { answered, byId } from "./dom.js";
import { record } from "./wire.js";

const KEY = "referee:api-key";
const SLOW_MILLISECONDS = 3000;
const LONGEST_REST_MILLISECONDS = 4000;

/** What to tell the player about each call that is in trouble. */
const troubles = new Map();
let keyQuestion;

/** A refusal, with the members of its RFC 9457 body. */
export class Problem extends Error {
  constructor(body) {
    super(body.detail);
    Object.assign(this, body);
  }
}

/**
 * The reply's JSON, or its text for a picture. A call with a body is a POST. The referee counts a repeated request
 * once, so a call is sent until it is answered, unless it is `once`. Meanwhile the page says `trouble`.
 * `waits` is how many seconds the referee may take on purpose, and `shown: false` keeps a call out of the request panel.
 */
export async function call(path, { body, token, shown = true, once = false, waits = 0, trouble, signal } = {}) {
  const request = {
    method: body ? "POST" : "GET",
    url: new URL(path, document.baseURI).href,
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/json" }),
    },
    body: body && JSON.stringify(body),
  };
  const complain = () => {
    if (!once) troubles.set(request, trouble);
    report();
  };
  try {
    for (let attempt = 1; ; attempt++) {
      const key = body && !token && sessionStorage.getItem(KEY);
      if (key) request.headers["X-API-Key"] = key;
      const slow = setTimeout(complain, waits * 1000 + SLOW_MILLISECONDS);
      // Each try gets longer, so that a slow line is not taken for a dead one for ever.
      const reply = await send(request, waits + Math.min(8 * attempt, 40), signal);
      clearTimeout(slow);
      signal?.throwIfAborted();
      if (shown) record(request, reply);
      if (reply.ok) return reply.json ?? reply.text;
      if (reply.status === 401 && body && !token && (await askForKey(Boolean(key)))) continue;
      const isPassing = reply.status === 0 || reply.status === 429 || reply.status >= 502;
      if (once || !isPassing) {
        throw new Problem(reply.json?.code ? reply.json : { detail: "The referee cannot be reached." });
      }
      complain();
      await rest(reply.retryAfter * 1000 || Math.min(250 * 2 ** attempt, LONGEST_REST_MILLISECONDS));
    }
  } finally {
    troubles.delete(request);
    report();
  }
}

async function send({ url, ...options }, seconds, cancelled) {
  const signal = AbortSignal.any([AbortSignal.timeout(seconds * 1000), cancelled].filter(Boolean));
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
function rest(milliseconds) {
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
function askForKey(wasWrong) {
  byId("key-wrong").hidden = !wasWrong;
  keyQuestion ??= answered(byId("key")).then((isGiven) => {
    if (isGiven) sessionStorage.setItem(KEY, byId("key-text").value.replaceAll(/[^!-~]/g, ""));
    keyQuestion = undefined;
    return isGiven;
  });
  return keyQuestion;
}
