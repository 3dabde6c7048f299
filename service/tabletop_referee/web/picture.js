// The referee's picture, taken apart so that the board fills its space and the panels keep a size that can be read.
//
// A spot is a cell or a piece, as its `data-` attributes with a `name`, a `title` and a `key` that is the same in the
// next picture. Where cells share a name, its `region` holds the attributes that tell them apart.

import { byId, fill, make, shape } from "./dom.js";

export const SPOTS = "[data-cell], [data-piece]";
const FINGER_PIXELS = 44;
const SMALLEST_TARGET_PIXELS = 30;
// The room that the panels need beside the board, with and without cards. Otherwise they go with the controls.
const CARDS_PIXELS = 400;
const TRAYS_PIXELS = 190;
const PANEL_SCALES = [1.4, 1.2, 1, 0.85, 0.75, 0.65, 0.55];

const board = byId("board");
const panels = byId("panels");
// The one place where text becomes markup. The referee has escaped all that players wrote.
const policy = window.trustedTypes?.createPolicy("picture", { createHTML: (svg) => svg });

let byElement = new Map();
let byKey = new Map();
/** Undefined until the player, or the need to hit a small cell, decides. */
let isZoomed;

export const spots = () => [...byKey.values()];
export const spotAt = (element) => byElement.get(element.closest(SPOTS));
export const spotWith = (key) => byKey.get(key);
export const boardPicture = () => board.querySelector(":scope > svg");

export function parsed(svg) {
  return new DOMParser().parseFromString(policy?.createHTML(svg) ?? svg, "image/svg+xml").documentElement;
}

/** The round, mission or the like, with which a picture's description begins. */
export const progressOf = (picture) => picture.querySelector("desc")?.textContent.split(". ")[0] ?? "";

export function showPicture(svg) {
  const whole = parsed(svg);
  const cut = (element, box) => {
    const [, , width, height] = box.split(" ");
    const picture = whole.cloneNode();
    picture.removeAttribute("aria-label");
    for (const [name, value] of Object.entries({ viewBox: box, width, height })) picture.setAttribute(name, value);
    return fill(picture, element);
  };
  const panel = (part) => {
    const { part: kind, box } = part.dataset;
    const items = kind === "card" ? [] : [...part.querySelectorAll("[data-item]")];
    if (!items.length) return shrinkable(cut(part, box));
    const heading = kind !== "legend" && make("b", {}, part.getAttribute("aria-label"));
    return make(
      "div",
      { className: kind },
      heading,
      items.map((item) => cut(item, item.dataset.item)),
    );
  };
  const parts = [...whole.querySelectorAll("[data-part]:not([data-part=heading])")];
  const mat = parts.find((part) => part.dataset.part === "board");
  const { scrollLeft, scrollTop } = board;
  byId("progress").textContent = progressOf(whole);
  fill(byId("glyphs"), whole.querySelector("defs"));
  fill(panels, parts.filter((part) => part !== mat).map(panel));
  fill(board, mat && cut(mat, mat.dataset.box));
  findSpots();
  fit();
  board.scrollTo(scrollLeft, scrollTop);
  board.dispatchEvent(new Event("drawn"));
}

/** A card gives up a little of its size to share a row. */
function shrinkable(card) {
  const width = card.getAttribute("width");
  Object.assign(card.style, { flex: `1 1 ${width * 0.78}px`, width: 0, maxWidth: `min(100%, ${width}px)` });
  return card;
}

/** Take the whole picture away, and put something else in the board's place. */
export function cover(...content) {
  fill(panels);
  fill(board, content);
  findSpots();
  fit();
}

function findSpots() {
  const elements = [board, panels].flatMap((holder) => [...holder.querySelectorAll(SPOTS)]);
  const cells = elements.map(({ dataset }) => dataset).filter(({ cell }) => cell);
  const [one, twin] = [...Map.groupBy(cells, ({ cell }) => cell).values()].find((same) => same.length > 1) ?? [{}];
  const telling = Object.keys(one).filter((name) => one[name] !== twin[name]);
  const counts = new Map();
  const found = elements.map((element) => {
    const { cell, piece, at, holder } = element.dataset;
    const region = Object.fromEntries(Object.entries(element.dataset).filter(([name]) => telling.includes(name)));
    // A hand may hold two equal cards.
    const kind = JSON.stringify([cell, piece, at, holder, region]);
    const key = kind + counts.set(kind, (counts.get(kind) ?? 0) + 1).get(kind);
    return {
      ...element.dataset,
      name: cell ?? piece,
      title: element.querySelector("title")?.textContent,
      key,
      region,
      element,
    };
  });
  byElement = new Map(found.map((spot) => [spot.element, spot]));
  byKey = new Map(found.map((spot) => [spot.key, spot]));
}

/** The cell of that name in a region, which may be given in part. */
export function cellNamed(name, region = {}) {
  const isThere = (cell) =>
    Object.entries(region).every(([field, value]) => (cell.region[field] ?? String(value)) === String(value));
  return spots().find((spot) => spot.cell === String(name) && isThere(spot));
}

export const cellUnder = (piece) => piece.at && cellNamed(piece.at, piece.region);

/** The nearest other cell that a piece could stand on. */
export function neighbourOf(cell) {
  const { x, y } = centreOf(cell);
  const distance = (other) => Math.hypot(centreOf(other).x - x, centreOf(other).y - y);
  const others = spots().filter((spot) => spot.cell && spot !== cell && !("edge" in spot));
  const distances = others.map(distance);
  return others[distances.indexOf(Math.min(...distances))] ?? cell;
}

/** Where a spot is, in the coordinates of the picture that holds it. */
export function centreOf({ element, cell }) {
  const { x, y, width, height } = cell ? element.children[1].getBBox() : { x: 0, y: 0, width: 0, height: 0 };
  return new DOMPoint(x + width / 2, y + height / 2).matrixTransform(placing(element));
}

/** From an element's own coordinates to those of the picture that holds it. */
export function placing(element) {
  const { a, b, c, d, e, f } = element.ownerSVGElement.getScreenCTM().inverse().multiply(element.getScreenCTM());
  return new DOMMatrix([a, b, c, d, e, f]);
}

/** How wide a cell is, in the board's coordinates. */
export function cellWidth() {
  const widths = [...board.querySelectorAll("[data-cell]:not([data-edge])")]
    .slice(0, 9)
    .map((cell) => cell.children[1].getBBox().width * placing(cell).a);
  return widths.sort((one, other) => one - other)[widths.length >> 1];
}

function fit() {
  const picture = boardPicture();
  const { width, height } = picture?.viewBox.baseVal ?? {};
  const spare = picture && byId("stage").clientWidth - (board.offsetHeight * width) / height;
  const needed = panels.querySelector(":scope > svg") ? CARDS_PIXELS : TRAYS_PIXELS;
  panels.style.setProperty("--beside", `${needed}px`);
  const home = byId(!board.firstChild || (spare > needed && board.offsetHeight > CARDS_PIXELS) ? "cloth" : "shelf");
  if (panels.parentNode !== home) home.append(panels);
  if (!picture) return fitPanels();
  const whole = Math.min(board.offsetWidth / width, board.offsetHeight / height);
  const close = FINGER_PIXELS / cellWidth();
  const isSmall = (whole * FINGER_PIXELS) / close < SMALLEST_TARGET_PIXELS;
  const scale = isSmall && isZoomed ? close : whole;
  Object.assign(picture.style, { width: `${Math.floor(width * scale)}px`, height: `${Math.floor(height * scale)}px` });
  Object.assign(byId("zoom"), { hidden: !isSmall, textContent: isZoomed ? "Zoom out" : "Zoom in" });
}

/** With no board the panels are the table, and get the largest size at which all of them are in sight. */
function fitPanels() {
  byId("zoom").hidden = true;
  for (const scale of PANEL_SCALES) {
    panels.style.setProperty("--scale", scale);
    if (panels.scrollHeight <= panels.clientHeight) return;
  }
}

let followed = [];

/** Scroll a zoomed board to these spots, unless they are in sight. `toHit` zooms in, if that has not been turned down. */
export function follow(wanted, { toHit = false } = {}) {
  if (toHit && isZoomed === undefined) {
    isZoomed = true;
    fit();
  }
  const onBoard = wanted.filter((spot) => spot && board.contains(spot.element));
  if (!onBoard.length) return;
  followed = onBoard.map((spot) => spot.key);
  const frame = board.getBoundingClientRect();
  const boxes = onBoard.map(({ element }) => element.getBoundingClientRect());
  const shift = (low, high) => {
    const [least, most] = [Math.min(...boxes.map((box) => box[low])), Math.max(...boxes.map((box) => box[high]))];
    if (least >= frame[low] && most <= frame[high]) return 0;
    // Of more than will fit, the first is the one that matters.
    const middle = most - least > frame[high] - frame[low] ? boxes[0][low] + boxes[0][high] : least + most;
    return (middle - frame[low] - frame[high]) / 2;
  };
  board.scrollBy(shift("left", "right"), shift("top", "bottom"));
}

byId("zoom").onclick = () => {
  isZoomed = !isZoomed;
  fit();
  follow(followed.map(spotWith));
};

addEventListener("resize", fit);
new ResizeObserver(() => requestAnimationFrame(fit)).observe(byId("cloth"));

/** A layer over the board for the page's own marks, which take no clicks. */
export function layer(name) {
  const picture = boardPicture();
  return picture?.querySelector(`:scope > .${name}`) ?? picture?.appendChild(shape("g", { class: `layer ${name}` }));
}
