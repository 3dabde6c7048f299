// Input that was meant for one screen never lands on the next.
//
// Three kinds of press are dropped: a key that repeats because it is held; a second press in the same place, if the
// screen has changed since the first; and any press in the moment after the screen has changed of its own accord.

const SECOND_PRESS_MILLISECONDS = 500;
const REACTION_MILLISECONDS = 350;
const SAME_PLACE_PIXELS = 32;
const CHANGING = "#board, #panels, #moves, #offers, #ending";

const main = document.querySelector("main");
let last = { time: -Infinity };
let hasChanged = false;
let deafUntil = 0;
let timer;

/** Call when the controls change. `unasked` is for a change that is not the immediate answer to a press. */
export function newScreen({ unasked = false } = {}) {
  hasChanged = true;
  if (unasked) deafUntil = performance.now() + REACTION_MILLISECONDS;
  announce();
}

export const isByTouch = () => last.pointer === "touch" || last.pointer === "pen";

/** Tells assistive technology for how long a press might be dropped. */
function announce() {
  const left = Math.max(deafUntil, last.time + SECOND_PRESS_MILLISECONDS) - performance.now();
  main.ariaDisabled = left > 0 || null;
  clearTimeout(timer);
  if (left > 0) timer = setTimeout(announce, left + 1);
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function judge(event, press) {
  // The time is the input's own, so a busy machine does not stretch a double press into two.
  const time = event.timeStamp;
  const isSamePlace = press.key ? last.key : Math.hypot(press.x - last.x, press.y - last.y) < SAME_PLACE_PIXELS;
  const isSecond = isSamePlace && (event.detail > 1 || time - last.time < SECOND_PRESS_MILLISECONDS);
  last = { ...press, time };
  if ((hasChanged && isSecond) || (time < deafUntil && event.target.closest(CHANGING))) {
    drop(event);
    announce();
  } else {
    hasChanged = false;
  }
}

// Not every browser tells a click what kind of pointer made it.
let pointer;
addEventListener("pointerdown", (event) => (pointer = event.pointerType), true);

addEventListener(
  "click",
  (event) => {
    // A click with no count comes from a key, which has been judged already, or from a label passing its own on.
    if (event.detail) judge(event, { x: event.clientX, y: event.clientY, pointer });
  },
  true,
);

addEventListener(
  "keydown",
  (event) => {
    const activates = event.key === "Enter" || (event.key === " " && !event.target.matches("input, textarea"));
    if (!activates) last = { time: -Infinity };
    else if (event.repeat) drop(event);
    else judge(event, { key: true });
  },
  true,
);

// A dialog that opens or closes is a new screen too.
for (const dialog of document.querySelectorAll("dialog")) {
  new MutationObserver(() => newScreen()).observe(dialog, { attributeFilter: ["open"] });
}

// A page that Back or Forward brings out of the browser's cache would still show the last player's secrets.
const blank = () => (document.body.style.visibility = "hidden");
addEventListener("pagehide", blank);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("hashchange", () => {
  blank();
  location.reload();
});
