// @ts-check
// The lobby's file of one's own components: a sample to start from, choosing a file, and removing it.

import { call } from "./api.js";
import { byId, download, fill, inputById } from "./dom.js";

const input = inputById("components");
/** @type {string | undefined} */
let text;
/** Why the text is not one unambiguous JSON document, if it is not. */
let fault = "";

export const hasComponents = () => text !== undefined;

/** Read the file that was just chosen. The control is emptied, or it would not report the same file a second time. */
export async function takeFile(/** @type {string} */ game) {
  const [file] = input.files ?? [];
  if (!file) return;
  [text, fault] = [await file.text(), ""];
  fill(byId("file-name"), file.name);
  byId("file").hidden = false;
  input.value = "";
  // JSON.parse would keep only the last of a repeated key, so the referee reads the very text first.
  const read = text;
  await call(`v1/games/${game}/new`, { body: read || " ", shown: false }).catch(({ code, detail }) => {
    if (code === "malformed-json" && read === text) fault = detail;
  });
}

export function removeFile() {
  text = undefined;
  byId("file").hidden = true;
}

/** A file holds the components, or the whole reply that they were fetched in. Throws if it holds neither. */
export function components() {
  if (text === undefined) return undefined;
  if (text.includes("\ufffd")) throw new Error("Some of its letters cannot be read. Save it as UTF-8.");
  if (fault) throw new Error(`It cannot be read as JSON. ${fault}`);
  const data = JSON.parse(text);
  if (data?.constructor !== Object) throw new Error("It holds no components. Start from the sample.");
  return data.components ?? data;
}

export async function downloadSample(/** @type {string} */ game, /** @type {string} */ board) {
  const sample = await call(`v1/games/${game}/components?board=${encodeURIComponent(board)}`);
  download(`${game}-${board}.json`, `${JSON.stringify(sample.components, null, 2)}\n`);
}
