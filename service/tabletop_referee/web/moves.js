// The panel in which a person chooses an action, by clicks on the board and a few buttons.

import { mark, spots } from "./board.js";
import { aimedAt, candidatesFor, differences, narrowed, nextOnBoard, offeredKeys, openValues } from "./choices.js";
import { button, byId, fill, make, words } from "./dom.js";
import { oddsList } from "./odds.js";
import { notify } from "./rules.js";

const MOST_WHOLE_ACTIONS = 7;
const MOST_BUTTONS = 14;

const panel = byId("moves");
let current;
let wantsFocus = false;

/** Put a message or a few controls in the panel, in place of any choice. */
export function say(...content) {
  current = undefined;
  mark([], []);
  redraw(content);
}

function redraw(content) {
  wantsFocus ||= panel.contains(document.activeElement);
  panel.hidden = !content.length;
  panel.ariaBusy = false;
  fill(panel, content);
  // Where there is a choice the panel takes the focus, so that one Enter too many does not end a turn.
  const [first, other] = panel.querySelectorAll(".buttons button");
  const isOnBoard = byId("board").contains(document.activeElement);
  if (wantsFocus && first && !isOnBoard) (other ? panel : first).focus({ preventScroll: true });
  if (first) wantsFocus = false;
}

/**
 * One decision by one player. `referee` has `describe(type)`, `check(action)` and `odds(action)`, and `extras` are
 * further buttons. `chosen` resolves to the action.
 */
export class Chooser {
  constructor(player, actions, referee, extras, picks = []) {
    Object.assign(this, { player, referee, extras, picks, spots: spots() });
    this.all = candidatesFor(actions, this.spots);
    this.chosen = new Promise((resolve) => (this.resolve = resolve));
    if (!this.candidates.length) this.picks = [];
    current = this;
    this.draw();
  }

  get candidates() {
    return this.picks.reduce(narrowed, this.all);
  }

  pick(pick, { deliberate = true } = {}) {
    this.picks = [...this.picks, pick];
    const candidates = this.candidates;
    const [{ action }, other] = candidates;
    // A plain click on a destination leaves the way there to the referee. The buttons offer each way.
    const isOneMove = candidates.every((each) => each.action.type === action.type && each.action.to === action.to);
    if (!other) this.propose(action, deliberate);
    else if (isOneMove && this.picks.every((each) => each.keys) && String(differences(candidates)) === "path") {
      this.propose({ ...action, path: undefined }, deliberate);
    } else this.draw();
  }

  back() {
    this.picks = this.picks.slice(0, -1);
    this.draw();
  }

  click(spot) {
    notify();
    const under = this.spots.find(({ cell, quadrant }) => cell && cell === spot.at && quadrant === spot.quadrant);
    const pick = { keys: under ? [spot.key, under.key] : [spot.key], label: spot.piece ?? spot.cell };
    const isSubject = this.all.some((each) => nextOnBoard(each).some((f) => f.isSubject && f.keys[0] === spot.key));
    const goesOn = narrowed(this.candidates, pick).length > 0;
    const switches = isSubject && (!goesOn || (spot.player && this.picks.every((each) => each.keys)));
    if (switches) this.picks = [];
    // A click on a piece may only be a look at it, so it never acts by itself.
    if (switches) this.pick({ ...pick, keys: [spot.key] }, { deliberate: false });
    else if (goesOn) this.pick(pick, { deliberate: !spot.piece });
    else this.explain(under ?? spot);
  }

  async explain(spot) {
    const action = spot.cell && aimedAt(this.candidates, spot);
    if (action) await this.referee.check(action).catch(notify);
  }

  /** Act at once, unless there are odds to weigh or the player may not have meant it. */
  async propose(action, deliberate = true) {
    const picks = this.picks;
    panel.ariaBusy = true;
    const outcomes = this.all.length > 1 ? await this.referee.odds(action) : [];
    if (current !== this || picks !== this.picks) return;
    if (deliberate && outcomes.length < 2) return this.resolve(action);
    const { player, type, ...fields } = action;
    const go = button(words(type) + phrase(Object.entries(fields), ": "), () => this.resolve(action));
    go.className = "primary";
    wantsFocus = true;
    mark([], this.chosenKeys, (spot) => {
      this.picks = this.picks.slice(0, -1);
      this.draw();
      this.click(spot);
    });
    redraw([this.heading(), outcomes.length > 1 && oddsList(outcomes), buttons(go)]);
  }

  get chosenKeys() {
    return this.picks.flatMap((pick) => pick.keys?.slice(0, 1) ?? []);
  }

  draw() {
    const candidates = this.candidates;
    const offered = offeredKeys(candidates);
    const types = [...new Set(candidates.map(({ action }) => action.type))];
    const isOneType = types.length === 1 && candidates.length > 1;
    mark(offered, this.chosenKeys, (spot) => this.click(spot));
    if (!offered.length && this.picks.length) wantsFocus = true;
    redraw([
      this.heading(),
      isOneType && make("p", {}, make("b", {}, `${words(types[0])}. `), this.referee.describe(types[0])),
      offered.length > 0 && make("p", { className: "quiet" }, "Click a marked place on the board, or choose here."),
      isOneType ? this.fieldControls(candidates) : buttons(types.map((type) => this.typeButton(type, candidates))),
      make("div", { className: "extras" }, this.extras),
    ]);
  }

  heading() {
    const trail = this.picks.map((pick) => make("span", { className: "chip" }, pick.label));
    const back = trail.length > 0 && button("Back", () => this.back(), { className: "link", title: "Escape" });
    return make("div", { className: "row" }, make("h2", {}, `${this.player} to act `, trail), back);
  }

  typeButton(type, candidates) {
    const [only, other] = narrowed(candidates, { type });
    const details = other ? "…" : phrase(openFields(only, [...new Set(only.facets.map(({ name }) => name))]), ": ");
    const pick = () => this.pick({ type, label: words(type) });
    return button(words(type) + details, pick, { title: this.referee.describe(type) });
  }

  fieldControls(candidates) {
    const names = differences(candidates);
    if (candidates.length <= MOST_WHOLE_ACTIONS) {
      const whole = (each) => button(phrase(openFields(each, names)) || "none", () => this.settle(each));
      return buttons(candidates.map(whole));
    }
    const [name] = names;
    const values = [...new Set(candidates.flatMap((each) => openValues(each, name)))];
    if (values.length > MOST_BUTTONS) values.sort(new Intl.Collator("en", { numeric: true }).compare);
    if (candidates.some((each) => !openValues(each, name).length)) values.unshift(undefined);
    const label = (value) => (value === undefined ? "none" : value === true ? "yes" : String(value));
    const pick = (value) => this.pick({ name, value, label: `${words(name)}: ${label(value)}` });
    if (values.length <= MOST_BUTTONS) {
      return buttons(make("b", {}, words(name)), values.map((value) => button(label(value), () => pick(value))));
    }
    const menu = make("select", {}, values.map((value) => make("option", {}, label(value))));
    const choose = button("Choose", () => pick(values[menu.selectedIndex]));
    return buttons(make("label", {}, `${words(name)} `, menu), choose);
  }

  settle({ action }) {
    // A pick that narrows nothing, so that Back leads from the odds to these buttons again.
    this.picks = [...this.picks, { type: action.type, label: "…" }];
    this.propose(action);
  }
}

const buttons = (...controls) => make("div", { className: "buttons" }, controls);

const openFields = (candidate, names) => names.filter(Boolean).map((name) => [name, openValues(candidate, name)]);

/** Fields in words, such as `target mac, heal at C8`. */
function phrase(fields, lead = "") {
  const parts = fields
    .map(([name, value]) => [words(name).toLowerCase(), [value ?? []].flat()])
    .filter(([, values]) => values.length)
    .map(([name, values]) => (values[0] === true ? name : `${name} ${values.join(" ")}`));
  return parts.length ? lead + parts.join(", ") : "";
}

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector("dialog[open]")) current?.back();
});
