// Every call to the referee goes through here.

import { byId, pause } from "./dom.js";
import { record } from "./wire.js";

const KEY = "referee:api-key";
const MOST_TRIES = 4;

/** A refusal, with the members of its RFC 9457 body. */
export class Problem extends Error {
  constructor(body) {
    super(body.detail);
    Object.assign(this, body);
  }
}

/**
 * The reply's JSON, or its text for a picture. A call with a body is a POST.
 * `shown: false` keeps it out of the request panel, and `tries: 1` from being sent again.
 */
export async function call(path, { body, token, shown = true, tries = MOST_TRIES } = {}) {
  const request = {
    method: body ? "POST" : "GET",
    url: new URL(path, document.baseURI).href,
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/json" }),
    },
    body: body && JSON.stringify(body),
  };
  for (let attempt = 1; ; attempt++) {
    const key = sessionStorage.getItem(KEY);
    if (key && body && !token) request.headers["X-API-Key"] = key;
    const reply = await send(request);
    if (shown) record(request, reply);
    if (reply.ok) return reply.json ?? reply.text;
    if (reply.status === 401 && !token && (await askForKey())) continue;
    // The referee counts a repeated request once, so it is always safe to send it again.
    const passing = reply.status === 0 || reply.status === 429 || reply.status >= 502;
    if (!passing || attempt >= tries) {
      throw new Problem(reply.json?.code ? reply.json : { detail: "The referee cannot be reached." });
    }
    await pause(reply.retryAfter * 1000 || 250 * 2 ** attempt);
  }
}

async function send({ url, ...options }) {
  try {
    const response = await fetch(url, { ...options, cache: "no-store", signal: AbortSignal.timeout(30_000) });
    const text = await response.text();
    const json = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : undefined;
    return { ok: response.ok, status: response.status, retryAfter: response.headers.get("Retry-After"), text, json };
  } catch (error) {
    return { ok: false, status: 0, text: String(error) };
  }
}

async function askForKey() {
  const dialog = byId("key");
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue) sessionStorage.setItem(KEY, byId("key-text").value.replaceAll(/[^!-~]/g, ""));
  return Boolean(dialog.returnValue);
}
