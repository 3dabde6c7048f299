// Plays a step on the picture from before it, and leaves its traces on the picture after.
//
// It knows events only by their fields. One with `from` and `to`, and perhaps a `path`, moves the piece that it names
// and that stands on `from`. One with `at` happens on that cell. Those with the same `beat` happen together.

import { byId, pause, shape, words } from "./dom.js";
import { cellNamed, cellWidth, centreOf, follow, layer, parsed, placing, spots } from "./picture.js";

const CELL_MILLISECONDS = 150;
const LONGEST_LEG_MILLISECONDS = 1100;
const BEAT_MILLISECONDS = 320;
const LONGEST_WALK = 20;
const MOST_TRACED_STEPS = 4;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** For each recent step, its `legs` and `spots`. */
let traces = [];

export function clearTraces() {
  traces = [];
}

/** Show a step's `events` on the present picture. `next` is the picture after them, as text. */
export async function act(events, next, { isInstant }) {
  const legs = legsOf(events, parsed(next));
  const happenings = events.flatMap(happeningsOf);
  // What happened between one beat and the next would otherwise be in no picture.
  const lasting = happenings.filter(({ event }) => "beat" in event);
  if (legs.length || lasting.length) traces = [...traces, { legs, lasting }].slice(-MOST_TRACED_STEPS);
  if (isInstant || stillness.matches || document.hidden) return;
  for (const together of Map.groupBy(events, (event) => event.beat ?? event).values()) {
    const now = ({ event }) => together.includes(event);
    await Promise.all([...legs.filter(now).map(travel), ...happenings.filter(now).map(flash)]);
  }
}

function legsOf(events, next) {
  const pieces = spots().filter((spot) => spot.at);
  const places = new Map(pieces.map((piece) => [piece, piece.at]));
  const legs = events.flatMap((event) => {
    if (!("from" in event && "to" in event)) return [];
    const named = Object.values(event).map(String);
    // The piece that is named last is the most particular: a unit, rather than its player.
    const there = pieces.filter((each) => named.includes(each.piece) && places.get(each) === String(event.from));
    const piece = there.sort((one, other) => named.indexOf(other.piece) - named.indexOf(one.piece))[0];
    if (!piece) return [];
    const isFirst = places.get(piece) === piece.at;
    places.set(piece, String(event.to));
    const way = event.path?.length ? event.path : [...(isFirst ? spacesBetween(event.from, event.to) : []), event.to];
    return [{ event, piece, cells: [event.from, ...way] }];
  });
  // What leaves a piece's cell in its name, such as a shot, does not take the piece with it.
  const after = new Map(
    [...next.querySelectorAll("[data-piece][data-at]")].map(({ dataset }) => [dataset.piece, dataset.at]),
  );
  return legs.filter(({ piece }, index) => {
    const end = after.get(piece.piece);
    return !end || legs.slice(index).some((leg) => leg.piece === piece && String(leg.event.to) === end);
  });
}

/** Cells that are numbered lie along a track. A long way is taken in one leap. */
function spacesBetween(from, to) {
  const length = Number.isInteger(from) ? Math.max(0, Math.abs(to - from) - 1) : 0;
  if (length > LONGEST_WALK) return [];
  return Array.from({ length }, (_, index) => from + Math.sign(to - from) * (index + 1));
}

function happeningsOf(event) {
  const parts =
    "at" in event
      ? [event]
      : Object.values(event)
          .flat()
          .filter((part) => typeof part?.at === "string");
  return parts.map(({ at }) => ({ event, at }));
}

const cellsOf = (names, region) => names.flatMap((name) => cellNamed(name, region) ?? []);

async function travel({ event, piece, cells: names }) {
  const cells = cellsOf(names, piece.region);
  if (cells.length < 2 || !piece.element.isConnected) return;
  follow([cells.at(-1), cells[0]]);
  // In a layer of its own the piece passes over the others.
  const traveller = piece.element.closest(".traveller") ?? lifted(piece);
  const frames = cells.map(centreOf).map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` }));
  const duration =
    "beat" in event ? BEAT_MILLISECONDS : Math.min(CELL_MILLISECONDS * (cells.length + 1), LONGEST_LEG_MILLISECONDS);
  traveller.animate(frames, { duration, fill: "forwards", easing: "beat" in event ? "linear" : "ease-in-out" });
  // A timer, since an animation in a tab that has been hidden may never report its end.
  await pause(duration);
}

function lifted({ element }) {
  element.setAttribute("transform", `scale(${placing(element).a})`);
  return layer("travellers").appendChild(shape("g", { class: "traveller" }, element));
}

async function flash({ event, at }) {
  const cell = cellNamed(at, event);
  if (!cell || !byId("board").contains(cell.element)) return;
  const { x, y } = centreOf(cell);
  layer("flashes").append(shape("circle", { class: "flash", cx: x, cy: y, r: cellWidth() * 0.55 }));
  await pause(BEAT_MILLISECONDS);
}

/** A line through cells of the board. */
export function trail(names, region, kind) {
  const onBoard = cellsOf(names, region).filter(({ element }) => byId("board").contains(element));
  const points = onBoard.map(centreOf).map(({ x, y }) => `${x},${y}`);
  return shape("polyline", { class: kind, points: points.join(" ") });
}

export function drawTraces() {
  const drawn = layer("traces");
  if (!drawn) return;
  const legs = traces.flatMap((trace) => trace.legs);
  drawn.append(...legs.map(({ piece, cells }) => trail(cells, piece.region, "trail")));
  // One word for an event, amid its cells, and none on top of another.
  const places = [];
  const happenings = traces.flatMap((trace) => trace.lasting).reverse();
  for (const [event, all] of Map.groupBy(happenings, (each) => each.event)) {
    const centres = cellsOf(
      all.map(({ at }) => at),
      event,
    ).map(centreOf);
    const [x, y] = ["x", "y"].map((axis) => centres.reduce((sum, centre) => sum + centre[axis], 0) / centres.length);
    if (places.some((other) => Math.abs(other.x - x) < 1.5 * cellWidth() && Math.abs(other.y - y) < cellWidth() / 2))
      continue;
    places.push({ x, y });
    drawn.append(shape("text", { class: "trace", x, y: y + cellWidth() * 0.52 }, words(event.type)));
  }
  const last = legs.at(-1);
  if (last) follow(cellsOf(last.cells.slice(-1), last.piece.region));
}
