// The marks on the picture, the spots that can be clicked or reached by keyboard, and what each says of itself.

import { byId, fill, make, prose, shape } from "./dom.js";
import { boardPicture, cellUnder, layer, placing, spotAt, spots, spotWith } from "./picture.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NOTHING = { offered: new Map(), chosen: [] };

const holders = [byId("board"), byId("panels")];
const bubble = byId("about");
let marks = NOTHING;
let marked = [];
let glossary = [];
/** The key of the spot that the keyboard was on, so that it can go back there once the picture has been replaced. */
let focused;

export function setGlossary(entries) {
  glossary = entries;
}

/**
 * Offer some spots and show others as `chosen`. `offered` maps a spot's key to the descriptions of what it leads to.
 * `pick` is called with whichever spot is clicked, offered or not.
 */
export function mark(wanted = NOTHING) {
  marks = wanted;
  for (const drawn of document.querySelectorAll(".mark, .dot")) drawn.remove();
  for (const element of marked) {
    for (const name of ["class", "tabindex", "role", "aria-label"]) element.removeAttribute(name);
  }
  const covered = new Set(
    spots()
      .filter((spot) => spot.at)
      .map(cellUnder),
  );
  const present = (keys) => [...keys].flatMap((key) => spotWith(key) ?? []);
  const targets = present(marks.offered.keys());
  const chosen = present(marks.chosen).filter((spot) => !targets.includes(spot));
  // All are measured before any is drawn on, since each change would have the browser lay the picture out again.
  const outlines = [...targets, ...chosen].map((spot) => outline(spot, targets.includes(spot) && !covered.has(spot)));
  marked = outlines.map((draw) => draw());
  for (const { element } of chosen) element.setAttribute("class", "chosen");
  // One stop for Tab; the arrow keys lead to the rest.
  const stop = targets.find(({ key }) => key === focused) ?? targets[0];
  for (const spot of targets) {
    const { element, key, title } = spot;
    const [only, other] = marks.offered.get(key);
    element.setAttribute("class", isWarned(key) ? "offered warned" : "offered");
    element.setAttribute("role", "button");
    element.setAttribute("aria-label", other ? title : only.label);
    element.setAttribute("tabindex", spot === stop ? 0 : -1);
  }
  if (focused) stop?.element.focus({ preventScroll: true });
}

const isWarned = (key) => marks.offered.get(key)?.every(({ warning }) => warning);

/** Measures a spot, and returns what draws its mark. */
function outline({ element, cell, key }, mayHaveDot) {
  const { x, y, width, height } = (
    cell || element.querySelector("[data-reach]") ? element.children[1] : element
  ).getBBox();
  const box = { x: x - 2, y: y - 2, width: width + 4, height: height + 4, rx: Math.min(width, height) / 2.5 };
  const hasDot = cell && mayHaveDot && element.ownerSVGElement === boardPicture();
  const transform = hasDot && placing(element).translate(x + width / 2, y + height * 0.62);
  return () => {
    const drawn = cell ? element.children[1].cloneNode() : shape("rect", box);
    drawn.setAttribute("class", hasDot ? "mark dotted" : "mark");
    element.append(drawn);
    // On top of the whole picture, since a token that lies on the cell would hide it.
    const dot = isWarned(key)
      ? shape("path", { class: "dot warned", d: "M0-7.5 8 6.5H-8z" })
      : shape("circle", { class: "dot", r: 6.5 });
    if (hasDot) {
      dot.setAttribute("transform", transform);
      layer("dots").append(dot);
    }
    return element;
  };
}

/** Say something over the board, on the side away from the element that it is about. With no element, stop. */
export function tell(element, ...content) {
  fill(bubble, content);
  if (!element) return;
  const [box, frame] = [element, holders[0]].map((each) => each.getBoundingClientRect());
  bubble.className = box.top + box.bottom < frame.top + frame.bottom ? "low" : "high";
}

/** What a spot is, with whatever lies on it, and what the guide says of it. */
export function explanation(spot) {
  const lying = [...document.querySelectorAll("[data-marker]")].filter(
    ({ dataset }) => spot.cell && dataset.at === spot.cell,
  );
  const titles = [spot.title, ...lying.map((marker) => marker.querySelector("title").textContent)];
  const entries = glossary.filter(({ cells = [], pieces = [] }) => (spot.cell ? cells : pieces).includes(spot.name));
  return [
    titles.map((title) => make("p", {}, title)),
    entries.map(({ term, text }) => make("p", { className: "quiet" }, make("b", {}, `${term}. `), prose(text))),
  ];
}

function preview({ target }) {
  const spot = spotAt(target);
  const ways = marks.offered.get(spot?.key);
  if (!ways || !spot.cell) return;
  const way = ({ label, warning }) =>
    make("p", {}, label, " ", warning && make("span", { className: "warning" }, warning));
  tell(spot.element, ways.slice(0, 3).map(way), ways.length > 3 && make("p", {}, `and ${ways.length - 3} more`));
  for (const type of ["pointerleave", "blur"]) spot.element.addEventListener(type, endPreview, { once: true });
}

const endPreview = () => tell();

function press(target) {
  const spot = spotAt(target);
  if (spot && marks.pick) return marks.pick(spot);
  const titled = target.closest("g:has(> title)");
  return spot
    ? tell(spot.element, explanation(spot))
    : tell(titled, titled && make("p", {}, titled.querySelector("title").textContent));
}

function nearestToward([across, down], from) {
  const centre = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = centre(from);
  const ranked = [...document.querySelectorAll(".offered")].map((element) => {
    const [toX, toY] = centre(element);
    const ahead = (toX - x) * across + (toY - y) * down;
    const aside = Math.abs((toX - x) * down + (toY - y) * across);
    return { element, cost: ahead > 1 ? ahead + 2 * aside : Infinity };
  });
  return ranked.filter(({ cost }) => cost < Infinity).sort((one, other) => one.cost - other.cost)[0]?.element;
}

for (const holder of holders) {
  holder.addEventListener("click", ({ target }) => press(target));
  holder.addEventListener("pointerover", (event) => event.pointerType === "mouse" && preview(event));
  holder.addEventListener("keydown", (event) => {
    const spot = spotAt(event.target);
    if (!spot || !(event.key in ARROWS || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (event.key in ARROWS) nearestToward(ARROWS[event.key], spot.element)?.focus();
    else press(spot.element);
  });
}

holders[0].addEventListener("drawn", () => mark(marks));
addEventListener("focusin", (event) => {
  const spot = event.target.matches(":focus-visible") && spotAt(event.target);
  if (spot) preview(event);
  // The panel only holds the focus while the board has nothing to offer.
  if (spot || event.target.id !== "moves") focused = spot?.key;
});
addEventListener("pointerdown", ({ target }) => {
  focused = undefined;
  if (!bubble.contains(target)) tell();
});
