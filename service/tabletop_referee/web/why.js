// "Why not": turns a click on something that is not on offer into the actions that the player can have meant, so that
// the referee's refusals give the answer. It leans on two habits of actions: `to` is where their subject goes, and
// `target` is the piece that it aims at.

import { isWithinReach, nextOnBoard } from "./choices.js";
import { make, words } from "./dom.js";
import { cellUnder, neighbourOf } from "./picture.js";
import { citation } from "./rules.js";

const MOST_ANSWERS = 2;

/** Paragraphs that say why `spot` is not on offer. `choice` has the `player`, `candidates`, `subject` and `types`. */
export async function whyNot(spot, choice, check) {
  const questions = questionsAbout(spot, choice);
  if (typeof questions === "string") return [make("p", {}, questions)];
  const problems = await Promise.all(
    questions.map((action) =>
      check(action).then(
        () => ({}),
        (problem) => problem,
      ),
    ),
  );
  // A guess that does not fit its schema was not what the player meant.
  const refusals = problems
    .map((problem, index) => ({ problem, type: questions[index].type }))
    .filter(({ problem }) => problem.rule);
  const distinct = [...Map.groupBy(refusals, ({ problem }) => problem.message).values()].slice(0, MOST_ANSWERS);
  return distinct.map(([{ problem, type }]) => {
    const lead = distinct.length > 1 && make("b", {}, `${words(type)}: `);
    return make("p", {}, lead, problem.message, " ", citation(problem.rule));
  });
}

/** The actions to ask about, or a sentence where no action can put the question. */
function questionsAbout(spot, choice) {
  const { player, subject, candidates } = choice;
  if (spot.holder || (subject && spot.piece === subject.piece)) return [];
  const cell = spot.cell ? spot : cellUnder(spot);
  const model = new Set(candidates.map(({ action }) => action.type)).size === 1 && candidates[0];
  const isAimed = model && nextOnBoard(model)[0]?.isCell;

  if (spot.piece && !isAimed && (spot.player === player || !subject)) {
    return cell && spot.player ? guesses(choice, spot, "to", neighbourOf(cell)) : [];
  }
  const attacks = spot.piece && spot.player && !isAimed ? guesses(choice, subject, "target", spot) : [];
  if (attacks.length || !cell) return attacks;

  const question = isAimed && aimedAt(model, cell);
  if (!question && !subject) {
    return candidates.some((each) => each.subject) ? "Choose one of the marked pieces first." : [];
  }
  if (!isWithinReach(cell, question || { player }, subject)) {
    const [kind = "part of the board"] = Object.keys(cell.region).filter((name) => name !== "player");
    return `That is in another ${kind}, where this move cannot lead.`;
  }
  return question ? [question] : guesses(choice, subject, "to", cell);
}

const valueOf = (name) => (/^\d+$/.test(name) ? Number(name) : name);

/** An action that is on offer, aimed at another cell. */
function aimedAt(model, cell) {
  const [{ name }] = nextOnBoard(model);
  const entries = Object.entries(model.action);
  const before = entries.slice(
    0,
    entries.findIndex(([field]) => field === name),
  );
  const moved = before.map(([field, value]) => [
    field,
    field !== "player" && field in cell.region ? valueOf(cell.region[field]) : value,
  ]);
  return {
    ...Object.fromEntries(moved),
    [name]: Array.isArray(model.action[name]) ? [valueOf(cell.name)] : valueOf(cell.name),
  };
}

/** Actions that need only a subject and this one field. Among many such types, those on offer, or else the first. */
function guesses({ player, types, candidates }, subject, field, aim) {
  const fitting = types.filter(({ fields: [first, ...rest], required = [] }) => {
    return rest.includes(field) && required.every((name) => name === first || name === field);
  });
  const isOnOffer = ({ type }) =>
    candidates.some((each) => each.action.type === type && each.subject?.piece === subject.piece);
  const narrowed = fitting.some(isOnOffer) ? fitting.filter(isOnOffer) : fitting.slice(0, 1);
  const likely = fitting.length > MOST_ANSWERS ? narrowed : fitting;
  return likely.map(({ type, fields: [first] }) => ({
    player,
    type,
    [first]: valueOf(subject.name),
    [field]: valueOf(aim.name),
  }));
}
