// Elements are made here and never from strings, so a player's text stays text.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

/** An element with these properties. Children that are null, undefined or false are left out. */
export function make(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/** An SVG element with these attributes. */
export function shape(tag, attributes = {}, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

export function button(label, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, label);
}

export const buttons = (...controls) => make("div", { className: "buttons" }, controls);

export const quiet = (...content) => make("p", { className: "quiet" }, content);

/** `end-turn` or `round_limit` as a person would write it. */
export function words(name) {
  const spaced = String(name).replaceAll(/[-_]/g, " ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** The referee's prose, with what it puts between backticks set as code. */
export function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

export const when = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Resolves to true if the dialog was closed by a button that has a value. */
export async function answered(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return Boolean(dialog.returnValue);
}

/** Ask before something that cannot be taken back. */
export function agreed(question, yes) {
  byId("question-text").textContent = question;
  byId("question-yes").textContent = yes;
  return answered(byId("question"));
}

export async function copy(text, source) {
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
