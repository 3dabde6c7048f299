// Shows the steps that the screen is behind by, at a pace that a person can follow.

import { addEntries } from "./account.js";
import { button, byId, make, pause } from "./dom.js";
import { act, clearTraces, drawTraces } from "./motion.js";
import { say } from "./moves.js";
import { showPicture } from "./picture.js";

const QUICK = "referee:quick-bots";
const BETWEEN_STEPS_MILLISECONDS = 450;
const HURRY_SECONDS = 30;
// In a hurry only the last few steps are drawn, for the sake of their traces.
const DRAWN_IN_A_HURRY = 3;

const quick = byId("quick");

/** `secondsLeft` is on the viewer's own clock, if it runs. While they are choosing, the panel is left alone. */
export async function playBack(entries, { pictureAt, isOwn, isChoosing, secondsLeft = Infinity }) {
  let hurryAt = Date.now() + 1000 * (secondsLeft - HURRY_SECONDS);
  const heading = make("h2");
  const skip = button("Skip ahead", () => (hurryAt = 0), { className: "link" });
  for (const [index, entry] of entries.entries()) {
    const isInstant = quick.checked || document.hidden || Date.now() > hurryAt;
    if (isOwn(entry)) clearTraces();
    if (isInstant && entries.length - index > DRAWN_IN_A_HURRY) {
      addEntries([entry]);
      continue;
    }
    const isNews = !isInstant && !isOwn(entry) && entry.events.length > 0;
    if (isNews) heading.textContent = `${entry.by ?? entry.input.player} plays…`;
    if (isNews && !isChoosing() && !heading.isConnected) say(heading, make("div", { className: "extras" }, skip));
    const [picture] = await Promise.all([pictureAt(entry.step), isNews && pause(BETWEEN_STEPS_MILLISECONDS)]);
    addEntries([entry]);
    await act(entry.events, picture, { isInstant });
    showPicture(picture);
    drawTraces();
  }
}

quick.checked = Boolean(localStorage.getItem(QUICK));
quick.onchange = () => localStorage.setItem(QUICK, quick.checked || "");
