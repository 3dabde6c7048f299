// Candy Land as published: forward only, and never a choice to make. It shares no code with the referee.

export const route = "/v1/games/candyland/adjudicate";
export const claims = `turn.order card.reveal card.allowance move.stepwise move.forward-only move.full-allowance
  move.share-spaces move.home cost.matching cost.other cost.stop-at-zero direct.named-space direct.backward
  shortcut.take sticky.until-colour sticky.lose-turn deck.reshuffle win.home`.split(/\s+/).map((id) => `candyland.${id}`);

const nameOf = (card) => card.name ?? ["", "", "double-", "triple-", "quadruple-"][card.count ?? 1] + card.terrain;
const refuse = (id) => ({ status: 409, reply: { code: "illegal-action", rule: `candyland.${id}` } });

export function answer({ state, action: { player, type }, rolls: [drawn] }) {
  const { track, deck } = state.components, { options } = state, home = track.length, events = [];
  const unitsOf = (owner) => state.units.filter((unit) => unit.player === owner);
  const wake = (owner) => unitsOf(owner).forEach((unit) => delete unit.resting);
  const tell = (type, id, facts) => events.push({ type, rule: `candyland.${id}`, ...facts });
  if (state.units.some((unit) => unit.space === home)) return refuse("win.home");
  if (player !== state.turn) return refuse("turn.order");
  if (type === "move") return refuse("card.reveal");

  const everyCard = deck.flatMap((card) => Array(card.copies).fill(nameOf(card)));
  if (!state.deck.length) {
    state.deck = [...everyCard];
    tell("reshuffled", "deck.reshuffle");
  }
  if (!state.deck.includes(drawn)) return { status: 409, reply: { code: drawn ? "rolls-mismatch" : "rolls-needed" } };
  state.deck.sort((one, other) => everyCard.indexOf(one) - everyCard.indexOf(other));
  if (options.reshuffle === "when-empty") state.deck.splice(state.deck.indexOf(drawn), 1);
  tell("drew", "card.reveal", { player, card: drawn });

  const card = deck.find((each) => nameOf(each) === drawn);
  const unit = unitsOf(player).find((each) => !each.resting), here = track[unit.space - 1];
  wake(player);
  const go = (to, id) => {
    tell("moved", id, { player, unit: unit.id, from: unit.space, to });
    unit.space = to;
  };
  const ahead = track.flatMap((space, index) => (index >= unit.space && space.terrain === card.terrain ? index + 1 : []));
  const stop = [...ahead.filter((space) => space < home), home][(card.count ?? 1) - 1];
  let to = card.name ? track.findIndex((space) => space.name === card.name) + 1 : (stop ?? home);
  if (to < unit.space && options.backward_cards === "ignore") to = unit.space;

  if (here?.sticky === "until-terrain" && here.terrain !== card.terrain) {
    tell("wasted", "sticky.until-colour", { player, card: drawn });
  } else if (!card.name && !stop && options.finish === "exact") {
    tell("wasted", "move.home", { player, card: drawn });
  } else if (to === unit.space) {
    tell("stayed", "direct.backward", { player, unit: unit.id, space: to });
  } else {
    if (card.name) go(to, to > unit.space ? "direct.named-space" : "direct.backward");
    else go(to, to === home ? "move.home" : "cost.matching");
    const { shortcut, sticky } = track[to - 1], rests = sticky === "one-turn";
    if (shortcut) go(shortcut, "shortcut.take");
    if (sticky) tell("stuck", rests ? "sticky.lose-turn" : "sticky.until-colour", { player, unit: unit.id, space: to });
    if (rests) unit.resting = true;
  }

  const finished = unit.space === home;
  if (finished) tell("won", "win.home", { player });
  while (!finished) {
    state.turn = state.players[(state.players.indexOf(state.turn) + 1) % state.players.length];
    if (unitsOf(state.turn).some((each) => !each.resting)) break;
    wake(state.turn);
    tell("skipped", "sticky.lose-turn", { player: state.turn });
  }
  state.step += 1;
  const [to_act, winners] = finished ? [[], [player]] : [[state.turn], []];
  return { status: 200, reply: { state, events, to_act, finished, winners } };
}
