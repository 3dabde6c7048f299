// The referee's picture, and the spots on it that can be clicked or reached by keyboard.

import { byId } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const SPOTS = "[data-cell], [data-piece]";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const board = byId("board");
// The one place where text becomes markup. The referee has escaped all that players wrote.
const policy = window.trustedTypes?.createPolicy("picture", { createHTML: (svg) => svg });

let elements = new Map();
let covered = new Set();
let marked = [];
let onPick;

export function showPicture(svg) {
  const picture = new DOMParser().parseFromString(policy?.createHTML(svg) ?? svg, "image/svg+xml");
  board.replaceChildren(picture.documentElement);
  elements = new Map([...board.querySelectorAll(SPOTS)].map((element) => [spotOf(element).key, element]));
  covered = new Set(spots().map(({ at, quadrant }) => `${at} ${quadrant}`));
  mark([], []);
}

export function cover(...content) {
  board.replaceChildren(...content);
  elements = new Map();
  mark([], []);
}

/** Each cell and piece as its `data-` attributes, with a `key` that is the same in the next picture. */
export const spots = () => [...elements.values()].map(spotOf);

function spotOf({ dataset }) {
  const { cell, piece, at, quadrant, holder } = dataset;
  return { ...dataset, key: JSON.stringify([cell, piece, at, quadrant, holder]) };
}

/** Offer some spots and show others as chosen. `pick` is called with whichever spot is clicked, offered or not. */
export function mark(offered, chosen, pick) {
  const hadFocus = board.contains(document.activeElement);
  for (const drawn of board.querySelectorAll(".mark, .dot")) drawn.remove();
  for (const element of marked) {
    for (const name of ["class", "tabindex", "role"]) element.removeAttribute(name);
  }
  const outlined = (keys, name) => keys.flatMap((key) => elements.get(key) ?? []).map((each) => outline(each, name));
  const targets = outlined(offered, "offered");
  marked = [...targets, ...outlined(chosen.filter((key) => !offered.includes(key)), "chosen")];
  onPick = pick;
  // One stop for Tab; the arrow keys lead to the rest.
  targets.forEach((element, index) => {
    element.setAttribute("role", "button");
    element.setAttribute("tabindex", index ? -1 : 0);
  });
  if (hadFocus) targets[0]?.focus({ preventScroll: true });
}

function outline(element, name) {
  const { cell, quadrant } = element.dataset;
  const { x, y, width, height } = (cell ? element.children[1] : element).getBBox();
  const box = { x: x - 2, y: y - 2, width: width + 4, height: height + 4, rx: Math.min(width, height) / 2.5 };
  const mark = cell ? element.children[1].cloneNode() : shape("rect", box);
  const isBare = cell && !covered.has(`${cell} ${quadrant}`);
  mark.setAttribute("class", isBare ? "mark dotted" : "mark");
  if (isBare && name === "offered") addDot(element, x + width / 2, y + height * 0.62);
  element.setAttribute("class", name);
  element.append(mark);
  return element;
}

/** On top of the whole picture, since a token that lies on the cell would hide it. */
function addDot(cell, cx, cy) {
  const picture = cell.ownerSVGElement;
  const { a, b, c, d, e, f } = picture.getScreenCTM().inverse().multiply(cell.getScreenCTM());
  picture.append(shape("circle", { class: "dot", cx, cy, r: 6.5, transform: `matrix(${[a, b, c, d, e, f]})` }));
}

function shape(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function nearestToward([across, down], from) {
  const centre = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = centre(from);
  const ranked = [...board.querySelectorAll(".offered")].map((element) => {
    const [toX, toY] = centre(element);
    const ahead = (toX - x) * across + (toY - y) * down;
    const aside = Math.abs((toX - x) * down + (toY - y) * across);
    return { element, cost: ahead > 1 ? ahead + 2 * aside : Infinity };
  });
  return ranked.filter(({ cost }) => cost < Infinity).sort((one, other) => one.cost - other.cost)[0]?.element;
}

board.addEventListener("click", ({ target }) => {
  const element = target.closest(SPOTS);
  if (element) onPick?.(spotOf(element));
});

board.addEventListener("keydown", (event) => {
  const element = event.target.closest(SPOTS);
  if (!element || !(event.key in ARROWS || event.key === "Enter" || event.key === " ")) return;
  event.preventDefault();
  if (event.key in ARROWS) nearestToward(ARROWS[event.key], element)?.focus();
  else onPick?.(spotOf(element));
});

byId("zoom").onclick = ({ target }) => {
  target.ariaPressed = board.classList.toggle("zoomed");
};
