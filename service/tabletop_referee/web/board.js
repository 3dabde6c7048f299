// The marks on the picture, the spots that can be clicked or reached by keyboard, and what each says of itself.

import { byId, fill, make, shape } from "./dom.js";
import { boardPicture, cellUnder, layer, placing, spotAt, spots, spotWith } from "./picture.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {{offered: Map<string | undefined, object[]>, chosen: (string | undefined)[], pick?: Function}} */
const NOTHING = { offered: new Map(), chosen: [] };

const holders = [byId("board"), byId("panels")];
const bubble = byId("about");
let marks = NOTHING;
let marked = [];
/** The key of the spot that the keyboard was on, so that it can go back there once the picture has been replaced. */
let focused;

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
  const markers = [...document.querySelectorAll("[data-marker]")].map(({ dataset }) => ({ at: dataset.at }));
  const covered = new Set([...spots(), ...markers].filter((spot) => spot.at).map(cellUnder));
  const present = (keys) => [...keys].flatMap((key) => spotWith(key) ?? []);
  const targets = present(marks.offered.keys());
  const chosen = present(marks.chosen).filter((spot) => !targets.includes(spot));
  // Cells that stand for one action, as those of a column do, share one dot.
  const free = targets.filter(
    (spot) => spot.cell && !covered.has(spot) && spot.element.ownerSVGElement === boardPicture(),
  );
  const dots = Map.groupBy(free, (spot) => spot.means ?? spot);
  // All are measured before any is drawn on, since each change would have the browser lay the picture out again.
  const outlines = [...targets, ...chosen].map((spot) =>
    outline(spot, targets.includes(spot) && dots.get(spot.means ?? spot)?.[0]),
  );
  marked = outlines.map((draw) => draw());
  for (const { element } of chosen) element.setAttribute("class", "chosen");
  // One stop for Tab; the arrow keys lead to the rest.
  const stop = targets.find(({ key }) => key === focused) ?? targets[0];
  for (const spot of targets) {
    const { element, key, title } = spot;
    const [only, other] = marks.offered.get(key);
    element.setAttribute("class", isWarned(key) ? "offered warned" : "offered");
    element.classList.toggle("picked", marks.chosen.includes(key));
    element.setAttribute("role", "button");
    element.setAttribute("aria-label", other ? title : only.label);
    element.setAttribute("tabindex", spot === stop ? 0 : -1);
  }
  if (focused) stop?.element.focus({ preventScroll: true });
}

const isWarned = (key) => marks.offered.get(key)?.every(({ warning }) => warning);

/** Measures a spot, and returns what draws its mark: an outline, unless it or another is `dotted` for it. */
function outline(spot, dotted) {
  const { element, cell, key } = spot;
  const { x, y, width, height } = (
    cell || element.querySelector("[data-reach]") ? element.children[1] : element
  ).getBBox();
  const box = { x: x - 2, y: y - 2, width: width + 4, height: height + 4, rx: Math.min(width, height) / 2.5 };
  const hasDot = dotted === spot;
  // A cell's symbol fills its middle, so the dot goes at its foot, or in a square's corner.
  const [across, down] = element.children[1]?.tagName === "rect" ? [0.8, 0.8] : [0.5, 0.84];
  const transform = hasDot && placing(element).translate(x + width * across, y + height * down);
  return () => {
    const drawn = cell ? element.children[1].cloneNode() : shape("rect", box);
    drawn.setAttribute("class", dotted ? "mark dotted" : "mark");
    element.append(drawn);
    // On top of the whole picture, since a token that lies on the cell would hide it.
    const dot = isWarned(key)
      ? shape("path", { class: "dot warned", d: "M0-7.5 8 6.5H-8z" })
      : shape("circle", { class: "dot", r: 6 });
    if (hasDot) {
      dot.setAttribute("transform", transform);
      layer("dots").append(dot);
    }
    return element;
  };
}

/** Say something beside the board, where it covers no target. With no content, stop. */
export function tell(...content) {
  fill(bubble, content);
}

/** What a spot is. Its title has all that there is to say of it. */
export const explanation = ({ title = "" }) => title.split("\n").map((line) => make("p", {}, line));

function preview({ target }) {
  const spot = spotAt(target);
  const ways = marks.offered.get(spot?.key);
  if (!ways || !spot.cell) return;
  const way = ({ label, warning }) =>
    make("p", {}, label, " ", warning && make("span", { className: "warning" }, warning));
  tell(ways.slice(0, 3).map(way), ways.length > 3 && make("p", {}, `and ${ways.length - 3} more`));
  for (const type of ["pointerleave", "blur"]) spot.element.addEventListener(type, endPreview, { once: true });
}

const endPreview = () => tell();

function press(target) {
  const spot = spotAt(target);
  if (spot && marks.pick) return marks.pick(spot);
  const title = spot?.title ?? target.closest("g:has(> title)")?.querySelector("title").textContent;
  tell(title && explanation({ title }));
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
addEventListener("pointerdown", () => (focused = undefined));
// Not before the click, since the board may move when the bubble goes.
addEventListener("click", ({ target }) => bubble.contains(target) || tell(), true);
