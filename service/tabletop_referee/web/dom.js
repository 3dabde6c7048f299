// Elements are made here and never from strings, so a player's text stays text.

export const byId = (id) => document.getElementById(id);

/** An element with these properties. Children that are null, undefined or false are left out. */
export function make(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

export function button(label, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, label);
}

/** `end-turn` or `round_limit` as a person would write it. */
export function words(name) {
  const spaced = String(name).replaceAll(/[-_]/g, " ");
  return spaced[0].toUpperCase() + spaced.slice(1);
}

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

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
