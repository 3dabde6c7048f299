// Narrows a list of legal actions to one, a pick at a time. It knows no game.
//
// A candidate is an `action` with its `description` and its open `facets`: one for each field, or item of a list, that
// names something in the picture and has not been picked yet. A facet's `keys` are the spots that stand for it. An
// action's first field may name its `subject`, a piece that the player owns or that nobody does.

const MOST_WHOLE_ACTIONS = 5;
const MOST_GROUPS = 10;

export function candidatesFor(actions, descriptions, spots) {
  const byName = Map.groupBy(spots, (spot) => spot.name);
  const standIns = spots.filter((spot) => spot.means).map((spot) => [spot.key, [...new URLSearchParams(spot.means)]]);
  const candidates = actions.map((action, index) => {
    return { action, description: descriptions[index], ...facetsOf(action, byName, standIns) };
  });
  return withoutLoneSubject(candidates);
}

/** A lone subject need not be picked. */
function withoutLoneSubject(candidates) {
  if (subjectsOf(candidates).length > 1) return candidates;
  return candidates.map((each) => without(each, (facet) => facet.isSubject));
}

/** The keys of the pieces that act. */
export const subjectsOf = (candidates) => [...new Set(candidates.flatMap(({ subject }) => subject?.key ?? []))];

function facetsOf(action, byName, standIns) {
  const fields = Object.entries(action).filter(([name]) => name !== "player" && name !== "type");
  const named = (value) => byName.get(String(value)) ?? [];
  const isOwn = (spot) => spot.piece && !spot.holder && !spot.pile && (spot.player ?? action.player) === action.player;
  const owned = fields.length && !Array.isArray(fields[0][1]) ? named(fields[0][1]).filter(isOwn) : [];
  const subject = owned.find((spot) => spot.at) ?? owned[0];

  const fits = (spot) => {
    if (spot.holder) return [subject?.piece, action.player].includes(spot.holder);
    if (spot.piece) return !action.at || spot.at === action.at;
    return isWithinReach(spot, action, subject);
  };
  const facets = fields.flatMap(([name, whole], index) => {
    if (subject && !index) return [{ name, keys: owned.map((spot) => spot.key), isSubject: true }];
    // A click on a destination leaves the way there to the listing.
    if (name === "path" && "to" in action) return [];
    return [whole].flat().flatMap((value) => {
      const fitting = named(value).filter(
        (spot) => (spot.cell || spot.pile || typeof value === "string") && fits(spot),
      );
      const spots = fitting.some((spot) => spot.holder) ? fitting.filter((spot) => spot.holder) : fitting;
      return spots.length
        ? [{ name, value, keys: spots.map((spot) => spot.key), isCell: spots.some((s) => s.cell) }]
        : [];
    });
  });
  const meant = standIns.filter(([, pairs]) => pairs.every(([name, value]) => String(action[name] ?? "") === value));
  if (meant.length) facets.unshift({ keys: meant.map(([key]) => key), isStandIn: true });
  return { subject, facets };
}

/** Where cells share a name, an action means the one in the region that it names, or else its subject's or its player's. */
export function isWithinReach({ region }, { player, ...fields }, subject) {
  for (const source of [fields, subject?.region ?? {}, { player }]) {
    const shared = Object.keys(region).filter((name) => name in source);
    if (shared.length) return shared.every((name) => region[name] === String(source[name]));
  }
  return true;
}

const without = (candidate, isSettled) => ({
  ...candidate,
  facets: candidate.facets.filter((each) => !isSettled(each)),
});

/** The facets that a click can settle next: those of the first open field. */
export const nextOnBoard = ({ facets }) => facets.filter((facet) => facet.name === facets[0].name);

/** For each spot that can be clicked next, the candidates that it leads to. */
export function offers(candidates) {
  const found = new Map();
  for (const candidate of candidates) {
    for (const key of nextOnBoard(candidate).flatMap((facet) => facet.keys)) {
      if (!found.has(key)) found.set(key, []);
      found.get(key).push(candidate);
    }
  }
  return found;
}

/** A pick is `{keys}` for a click, or `{keeps}`, a test of candidates, for a button. */
export function narrowed(candidates, { keys, keeps }) {
  if (keeps) return withoutLoneSubject(candidates.filter(keeps));
  return candidates.flatMap((candidate) => {
    const settled = nextOnBoard(candidate).find((facet) => facet.keys.some((key) => keys.includes(key)));
    return settled ? [without(candidate, (facet) => facet === settled)] : [];
  });
}

const WAYS_TO_SORT = {
  label: ({ description }) => description.label,
  group: ({ description }) => description.group ?? description.label,
  subject: (candidate) => candidate.subject?.key ?? WAYS_TO_SORT.group(candidate),
  type: ({ action }) => action.type,
};

/**
 * The candidates as a short menu: each action if they are few, else their groups, else their subjects or types. Each
 * item has the way that it was sorted `by`, its `members`, and the test that `keeps` them.
 */
export function menuOf(candidates) {
  const [labels, groups, ...coarser] = Object.entries(WAYS_TO_SORT).map(([by, heading]) =>
    [...Map.groupBy(candidates, heading)].map(([name, members]) => ({
      by,
      members,
      keeps: (each) => heading(each) === name,
    })),
  );
  if (labels.length <= MOST_WHOLE_ACTIONS || groups.length === 1) return labels;
  if (groups.length <= (subjectsOf(candidates).length <= 1 ? MOST_GROUPS : MOST_WHOLE_ACTIONS)) return groups;
  return [groups, ...coarser].filter((menu) => menu.length > 1).sort((one, other) => one.length - other.length)[0];
}
