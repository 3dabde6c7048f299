// @ts-check
// Elements are made here and never from strings, so a player's text stays text.

/** @typedef {Node | string | false | 0 | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

const SVG = "http://www.w3.org/2000/svg";
// In a name, one of these would reverse the rest of its line. Hebrew and Arabic need none of them.
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const inputById = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
export const selectById = (/** @type {string} */ id) => /** @type {HTMLSelectElement} */ (byId(id));

export const withoutOverrides = (/** @type {string} */ text) => text.replaceAll(DIRECTION_CONTROLS, "");

/**
 * An element with these properties. Children that are empty, absent or false are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Children} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  return fill(element, ...children);
}

/**
 * An SVG element with these attributes.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Children} children
 */
export function shape(tag, attributes = {}, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return fill(element, ...children);
}

/**
 * @template {Element} Parent
 * @param {Parent} element
 * @param {Children} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
  return element;
}

/** @type {(child: Child) => (Node | string)[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  return child ? [typeof child === "string" ? withoutOverrides(child) : child] : [];
}

/** @type {(label: Child, onclick: () => unknown, properties?: Partial<HTMLButtonElement>) => HTMLButtonElement} */
export function button(label, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, label);
}

export const buttons = (/** @type {Children} */ ...controls) => make("div", { className: "buttons" }, controls);

export const quiet = (/** @type {Children} */ ...content) => make("p", { className: "quiet" }, content);

export const warning = (/** @type {Children} */ ...content) => make("p", { className: "warning" }, content);

/** `end-turn` or `round_limit` as a person would write it. */
export function words(/** @type {string | number} */ name) {
  const spaced = String(name).replaceAll(/[-_]/g, " ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** The referee's prose, with what it puts between backticks set as code. */
export function prose(/** @type {string} */ text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

export const listed = (/** @type {string[]} */ items) => new Intl.ListFormat("en-GB").format(items);

export function when(/** @type {string | number} */ time) {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

export const pause = (/** @type {number} */ milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Resolves to true if the dialog was closed by a button that has a value. */
export async function answered(/** @type {string} */ id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return Boolean(dialog.returnValue);
}

/** Ask before something that cannot be taken back. */
export function agreed(/** @type {string} */ question, /** @type {string} */ yes) {
  fill(byId("question-text"), question);
  fill(byId("question-yes"), yes);
  return answered("question");
}

/**
 * Fill a panel, and hide it while it is empty. If it would read the same it is left alone, and so keeps its focus and
 * whatever is open in it. Returns whether it changed.
 * @param {HTMLElement} panel
 * @param {Children} content
 */
export function refill(panel, ...content) {
  const wanted = make("div", {}, content);
  const hasChanged = wanted.textContent !== panel.textContent;
  if (hasChanged) fill(panel, [...wanted.childNodes]);
  panel.hidden = !panel.firstChild;
  return hasChanged;
}

export async function copy(/** @type {string} */ text, /** @type {HTMLElement} */ source) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
  } else {
    // A page served over plain HTTP to another machine has no clipboard API.
    const field = make("textarea", { value: text });
    source.after(field);
    field.select();
    document.execCommand("copy");
    field.remove();
    source.focus();
  }
  source.classList.add("done");
  setTimeout(() => source.classList.remove("done"), 1500);
}

export function download(/** @type {string} */ name, /** @type {string} */ json) {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
