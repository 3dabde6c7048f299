// Narrows a list of legal actions to one, a pick at a time. It knows no game.
//
// A candidate is an action with its open facets: one for each field that has not been picked yet, or for each item of
// a list. A facet's keys are the spots in the picture that stand for it. An action's first field may name its subject,
// a piece that the player owns or that nobody does.

export function candidatesFor(actions, spots) {
  const byName = new Map();
  for (const spot of spots) {
    const name = spot.cell ?? spot.piece;
    byName.set(name, [...(byName.get(name) ?? []), spot]);
  }
  const standIns = spots.filter((spot) => spot.means).map((spot) => [spot.key, [...new URLSearchParams(spot.means)]]);
  const candidates = actions.map((action) => ({ action, facets: facetsOf(action, byName, standIns) }));

  // A lone subject need not be picked.
  const subjects = new Set(candidates.flatMap(({ facets }) => facets.filter((facet) => facet.isSubject).map(nameOf)));
  return subjects.size > 1 ? candidates : candidates.map((each) => without(each, each.facets.find((f) => f.isSubject)));
}

const nameOf = (facet) => `${facet.name}=${facet.value}`;

function facetsOf(action, byName, standIns) {
  const { player, type, ...fields } = action;
  const named = (value) => byName.get(String(value)) ?? [];
  const first = Object.values(fields)[0];
  const isOwn = (spot) => spot.piece && !spot.holder && (spot.player ?? player) === player;
  const subject = Array.isArray(first) ? undefined : named(first).find(isOwn);

  const fits = (spot) => {
    if (spot.holder) return spot.holder === subject?.piece;
    if (spot.piece) return !action.at || spot.at === action.at;
    const quadrant = action.quadrant ?? subject?.quadrant;
    return !spot.quadrant || (quadrant ? spot.quadrant === String(quadrant) : spot.player === player);
  };
  const facets = Object.entries(fields).flatMap(([name, whole], index) =>
    [whole].flat().map((value) => {
      if (subject && !index) return { name, value, keys: [subject.key], isSubject: true };
      const spots = named(value).filter((spot) => (spot.cell || typeof value === "string") && fits(spot));
      return { name, value, keys: spots.map((spot) => spot.key), isCell: spots.some((spot) => spot.cell) };
    }),
  );
  const meant = standIns.filter(([, pairs]) => pairs.every(([name, value]) => String(action[name] ?? "") === value));
  return meant.length ? [{ keys: meant.map(([key]) => key) }, ...facets] : facets;
}

function without({ action, facets }, facet) {
  return { action, facets: facets.filter((each) => each !== facet) };
}

/** The facets that a click can settle next: those of the first open field that is in the picture. */
export function nextOnBoard({ facets }) {
  const first = facets.find((facet) => facet.keys.length);
  return facets.filter((facet) => facet.keys.length && facet.name === first.name);
}

export function offeredKeys(candidates) {
  return [...new Set(candidates.flatMap(nextOnBoard).flatMap((facet) => facet.keys))];
}

/** A pick is `{type}`, `{keys}` for a click, or `{name, value}`, with no value for a field that is left out. */
export function narrowed(candidates, pick) {
  if (pick.type) return candidates.filter(({ action }) => action.type === pick.type);
  if (!pick.keys && pick.value === undefined) return candidates.filter((each) => !openValues(each, pick.name).length);
  return candidates.flatMap((candidate) => {
    const facet = pick.keys
      ? nextOnBoard(candidate).find(({ keys }) => keys.some((key) => pick.keys.includes(key)))
      : candidate.facets.find(({ name, value }) => name === pick.name && value === pick.value);
    return facet ? [without(candidate, facet)] : [];
  });
}

export function openValues({ facets }, name) {
  return facets.filter((facet) => facet.name === name).map((facet) => facet.value);
}

/** The open fields in which candidates differ, in the order in which to ask for them. */
export function differences(candidates) {
  const places = new Map();
  for (const { action, facets } of candidates) {
    for (const { name } of facets) {
      if (name) places.set(name, Math.max(places.get(name) ?? 0, Object.keys(action).indexOf(name)));
    }
  }
  const differs = (name) => new Set(candidates.map((each) => String(openValues(each, name)))).size > 1;
  return [...places.keys()].filter(differs).sort((one, other) => places.get(one) - places.get(other));
}

/** An action like the commonest on offer, but aimed at a cell that is not, for the referee to say why not. */
export function aimedAt(candidates, cell) {
  const aimed = candidates.filter((each) => nextOnBoard(each)[0]?.isCell);
  const counts = {};
  for (const { action } of aimed) counts[action.type] = (counts[action.type] ?? 0) + 1;
  const commonest = Math.max(...Object.values(counts));
  const model = aimed.find(({ action }) => counts[action.type] === commonest);
  if (!model) return undefined;
  const [{ name, value }] = nextOnBoard(model);
  const entries = Object.entries(model.action);
  const kept = Object.fromEntries(entries.slice(0, entries.findIndex(([field]) => field === name)));
  if ("quadrant" in kept) kept.quadrant = Number(cell.quadrant);
  const aim = typeof value === "number" ? Number(cell.cell) : cell.cell;
  return { ...kept, [name]: Array.isArray(model.action[name]) ? [aim] : aim };
}
