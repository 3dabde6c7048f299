// The panel in which a person chooses an action, by clicks on the board and a few buttons.

import { explanation, mark, tell } from "./board.js";
import { candidatesFor, menuOf, narrowed, nextOnBoard, offers, subjectsOf } from "./choices.js";
import { button, buttons, byId, fill, make, quiet, words } from "./dom.js";
import { isByTouch, newScreen } from "./guard.js";
import { trail } from "./motion.js";
import { oddsList } from "./odds.js";
import { cellUnder, follow, layer, spots, spotWith } from "./picture.js";
import { Picker } from "./picker.js";
import { notify } from "./rules.js";
import { whyNot } from "./why.js";

const MOST_BUTTONS = 24;
const CERTAIN = { outcomes: [] };

const panel = byId("moves");
let current;

/** Put a message in the panel, in place of any choice. */
export function say(...content) {
  current = undefined;
  redraw(content);
}

export function revealControls() {
  if (byId("side").scrollTop) newScreen();
  byId("side").scrollTo(0, 0);
}

function redraw(content, marks, route) {
  const hadFocus = panel.contains(document.activeElement);
  if (marks) revealControls();
  newScreen();
  panel.hidden = !content.length;
  panel.ariaBusy = false;
  fill(panel, content);
  mark(marks);
  if (layer("route")) fill(layer("route"), route);
  // The panel takes the focus, and no button in it, so that one Enter too many does nothing.
  if (hadFocus || document.activeElement === document.body) panel.focus({ preventScroll: true });
}

/**
 * One decision by one player. `referee` has `check`, `describe`, `send` and perhaps `odds`, each for an action, and
 * `types` are the game's types of action. It shows nothing until it is given a listing.
 */
export class Chooser {
  picks = [];

  constructor(player, types, referee) {
    Object.assign(this, { player, types, referee });
  }

  get isShown() {
    return current === this;
  }

  /** Another seat's move may bring a new listing. If it is like the last, the player is not disturbed. */
  offer({ actions, descriptions, status, ...rest }, extras) {
    const sets = rest.picks ?? [];
    const listing = JSON.stringify([actions, descriptions, sets]);
    Object.assign(this, { status, extras, all: candidatesFor(actions, descriptions, spots()) });
    if (this.isShown && listing === this.listing) {
      fill(panel.querySelector("h2"), status);
      return;
    }
    if (!this.candidates.length) this.picks = [];
    this.listing = listing;
    this.pickers = sets.map((set) => new Picker(this.player, set, this.referee));
    this.picker = !actions.length && sets.length === 1 ? this.pickers[0] : undefined;
    current = this;
    this.draw();
    newScreen({ unasked: true });
    // Where there is nothing else to do, nothing else can be meant.
    if (this.isForced && document.activeElement === panel) panel.querySelector(".buttons button").focus();
  }

  get isForced() {
    return this.all.length === 1 && !this.pickers.length;
  }

  get canGoBack() {
    return this.picks.length > 0 || (Boolean(this.picker) && this.all.length + this.pickers.length > 1);
  }

  get candidates() {
    return this.picks.reduce(narrowed, this.all);
  }

  /** The piece that acts, once only one can. */
  get subject() {
    const keys = subjectsOf(this.candidates);
    const own = spots().filter(({ at, player }) => at && player === this.player);
    return keys.length === 1 ? spotWith(keys[0]) : (own.length === 1 && own[0]) || undefined;
  }

  /**
   * A click on one's own piece is a look at it, and a click on a card may be. So staying put, and giving a card up for
   * good, are offered there only after their buttons.
   */
  get offers() {
    const found = offers(this.candidates);
    const { subject } = this;
    const home = subject && cellUnder(subject)?.key;
    if (this.picks.some((pick) => pick.keeps)) return found;
    if (found.get(home)?.some((each) => each.subject)) found.delete(home);
    const isWarned = ({ description }) => description.warning;
    for (const [key, ways] of found) {
      if (spotWith(key).holder && ways.some(isWarned) && !this.all.every(isWarned)) found.delete(key);
    }
    return found;
  }

  pick(pick, { isSure }) {
    this.picks = [...this.picks, pick];
    const [only, other] = this.candidates;
    if (other) this.draw();
    else this.propose(only, isSure);
  }

  back() {
    this.picks = this.picks.slice(0, -1);
    this.picker = undefined;
    this.draw();
  }

  isSubject({ key }) {
    return this.all.some(({ facets: [first] }) => first?.isSubject && first.keys.includes(key));
  }

  select(spot) {
    this.picks = [];
    this.pick({ keys: [spot.key], spot }, { isSure: false });
  }

  click(spot) {
    notify();
    if (this.proposal) this.back();
    const { offers } = this;
    const under = spot.piece && cellUnder(spot);
    const keys = [spot.key, under?.key].filter((key) => offers.has(key));
    const isOwnFigure = spot.player && !this.picks.some((pick) => pick.keeps);
    if (spot.piece || isByTouch()) tell(explanation(spot));
    // On a phone the cards lie below the buttons, and only one or the other is in sight.
    if (isByTouch()) revealControls();
    if (!offers.has(spot.key) && this.isSubject(spot) && (isOwnFigure || !keys.length)) this.select(spot);
    else if (!keys.length) this.explain(spot);
    else this.pick({ keys, spot }, { isSure: isPlain(spot) });
  }

  async explain(spot) {
    const asked = (this.asked = {});
    const { player, types, candidates, subject } = this;
    const about = explanation(spot);
    tell(about);
    const reasons = await whyNot(spot, { player, types, candidates, subject }, this.referee.check);
    const isStillTold = this.asked === asked && about[0].isConnected;
    if (isStillTold && reasons.length) tell(make("div", { className: "why" }, reasons), about);
  }

  /** Act at once, unless there is something to weigh or the player may not have meant it. */
  async propose(candidate, isSure) {
    const { action, description } = candidate;
    // An action that can name nothing, such as "Roll", has no more to it than its button says.
    const isBare = this.isForced || !this.types.find(({ type }) => type === action.type).fields.length;
    const mustShow = description.warning || (!isBare && (!isSure || isByTouch()));
    this.proposal = candidate;
    const marks = { offered: new Map(), chosen: this.chosenKeys(), pick: (spot) => this.click(spot) };
    redraw([this.heading(), make("p", {}, description.label)], marks);
    panel.ariaBusy = true;
    const odds = isBare || !this.referee.odds ? CERTAIN : await this.referee.odds(action).catch(() => undefined);
    if (!this.isShown || this.proposal !== candidate) return;
    const send = () => this.referee.send(action, description.label);
    if (!mustShow && odds?.outcomes.length < 2) return send();

    const { subject } = candidate;
    const way = subject?.at && "to" in action && [subject.at, ...(action.path ?? [action.to])];
    const content = [
      this.heading(),
      make("p", { className: "proposal" }, description.label),
      description.warning && make("p", { className: "warning", role: "alert" }, description.warning),
      !odds && quiet("The odds could not be worked out."),
      buttons(
        button("Confirm", send, { className: "primary" }),
        button("Cancel", () => this.back()),
      ),
      odds?.outcomes.length > 1 && oddsList(odds),
    ];
    redraw(content, marks, way && trail(way, subject.region, "planned"));
    panel.focus({ preventScroll: true });
    follow(marks.chosen.map(spotWith).reverse());
  }

  /** What has been picked, and all that an action under review names. */
  chosenKeys() {
    const picked = this.picks.flatMap((pick) => pick.keys ?? []);
    return [this.subject?.key, ...picked, ...(this.proposal?.facets.flatMap((facet) => facet.keys) ?? [])].filter(
      Boolean,
    );
  }

  draw() {
    this.proposal = undefined;
    const { candidates, offers, subject, picker } = this;
    if (picker)
      return redraw([this.heading(), picker.controls, make("div", { className: "extras" }, this.extras)], picker.marks);
    const offered = new Map([...offers].map(([key, each]) => [key, each.map(({ description }) => description)]));
    const targets = [...offers.keys()].map(spotWith);
    const last = this.picks.at(-1)?.spot;
    const isRival = last && this.isSubject(last) && last.piece !== subject?.piece;
    const instead = isRival && button(`Choose ${nameOf(last)} instead`, () => this.select(last), { className: "link" });
    const content = [
      this.heading(),
      candidates.length > 0 && this.menu(candidates),
      !this.picks.length && this.pickers.length > 0 && buttons(this.pickers.map((each) => this.opener(each))),
      hint(candidates, offered),
      make("div", { className: "extras" }, instead, this.extras),
    ];
    redraw(content, { offered, chosen: this.chosenKeys(), pick: (spot) => this.click(spot) });
    const own = spots().filter(({ at, player }) => at && player === this.player);
    const cells = targets.filter((spot) => spot.cell);
    follow([subject, ...(subject || cells.length ? cells : own)], { toHit: targets.length > 0 });
  }

  opener(picker) {
    return button(`${picker.choice.prompt}…`, () => {
      this.picker = picker;
      this.draw();
    });
  }

  heading() {
    const back = this.canGoBack && !this.proposal && button("Back", () => this.back(), { title: "Escape" });
    return make("div", { className: "row" }, make("h2", {}, this.status), back);
  }

  menu(candidates) {
    const groups = new Set(candidates.map(({ description }) => description.group));
    const [group] = groups.size === 1 && candidates.length > 1 ? groups : [];
    // Cards come in the order in which the hand is drawn.
    const place = (candidate) => spots().indexOf(cardOf(candidate));
    const inOrder =
      group && cardOf(candidates[0]) ? candidates.toSorted((one, other) => place(one) - place(other)) : candidates;
    const items = menuOf(inOrder).map(({ by, members: [first, other], keeps }) => {
      const { label, choice, warning } = first.description;
      const isPiece = by === "subject" && first.subject;
      if (!other)
        return {
          text: (group && (cardOf(first)?.label ?? choice)) || label,
          label,
          warning,
          choose: () => this.pick({ keeps }, { isSure: true }),
        };
      if (isPiece)
        return { text: `${nameOf(first.subject)}…`, choose: () => this.pick({ keys: [first.subject.key] }, {}) };
      return {
        text: `${by === "type" ? words(first.action.type) : first.description.group}…`,
        choose: () => this.pick({ keeps }, {}),
      };
    });
    const heading = group && make("p", { className: "proposal" }, group);
    if (items.length <= MOST_BUTTONS) {
      // So that all fit on a phone, the piece that acts is named once, short buttons come first, and warnings last.
      const name = this.subject && `${nameOf(this.subject)} `;
      const isNamedOnce = items.length > 3 && !heading && items.every(({ text }) => text.startsWith(name));
      const control = ({ text, label = "", warning, choose }) =>
        button(isNamedOnce ? text.slice(name.length) : text, choose, {
          ariaLabel: isNamedOnce ? text : null,
          title: label,
          className: warning ? "warned" : "",
        });
      const rank = ({ label, warning }) => (warning ? 2 : isNamedOnce && label ? 1 : 0);
      items.sort((one, other) => rank(one) - rank(other));
      return [heading, buttons(isNamedOnce && make("b", {}, name), items.map(control))];
    }
    items.sort((one, other) => one.text.localeCompare(other.text, "en", { numeric: true }));
    const list = make(
      "select",
      { ariaLabel: group ?? "Action" },
      items.map(({ text }) => make("option", {}, text)),
    );
    return [
      heading,
      buttons(
        list,
        button("Choose", () => items[list.selectedIndex].choose()),
      ),
    ];
  }
}

/** The card in a hand that is all that an action names. */
function cardOf({ action, facets: [facet] }) {
  const spot = Object.keys(action).length === 3 && spotWith(facet?.keys[0]);
  return spot?.pile ? spot : undefined;
}

const nameOf = (spot) => spot.label ?? words(spot.name);

/**
 * Whether a click on this spot says what is meant. One on a piece may only be a look at it, and a lone cell that stands
 * for an action does not say which. A whole column does, and so does a card with no more to read than its face.
 */
function isPlain({ cell, means, pile, title }) {
  if (means) return spots().filter((spot) => spot.means === means).length > 1;
  return Boolean(cell || (pile && !title.includes("\n")));
}

function hint(candidates, offered) {
  if (!offered.size) return undefined;
  const next = candidates.flatMap(nextOnBoard);
  const isWarned = [...offered].some(([key, ways]) => spotWith(key).cell && ways.every(({ warning }) => warning));
  let text = "Or choose a marked place on the board.";
  if (next.every((facet) => facet.isSubject)) text = "Or choose a marked piece.";
  if ([...offered.keys()].every((key) => spotWith(key).holder)) text = "Or choose a marked card.";
  if (next.some((facet) => facet.isStandIn && facet.keys.length === 1))
    text = "Or choose a dot on the board: it marks where that choice leads.";
  return quiet(text, isWarned && " A triangle has a warning.");
}

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || document.querySelector("dialog[open]")) return;
  tell();
  if (current?.canGoBack) current.back();
});
