"""How a game has ended, and where that leaves each player."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tabletop_referee.engine.refusals import BadGame
from tabletop_schemas.game import BaseState, EndingKind, Standing
from tabletop_schemas.table import Outcome, State

Rank = tuple[int, ...]
"""A key that sorts the better player first. Players with equal ranks tie."""


class Ending(NamedTuple):
    """How a game has ended."""

    rule: str
    winners: Sequence[str]
    reason: str = ""
    """A sentence to go before the naming of the winners."""
    ranks: Mapping[str, Rank] = {}
    """What tells apart those who did not win. Without it they tie."""
    scores: Mapping[str, int] = {}
    kind: EndingKind | None = None
    """Only for an ending from outside the rules. Any other's kind follows from its rule."""


def standings(state: BaseState, out: Sequence[str], ending: Ending) -> list[Standing]:
    """The winners, then the others as the game ranks them, then whoever resigned."""

    def rank(player: str) -> Rank:
        if player in state.resigned:
            return (2,)
        return (0,) if player in ending.winners else (1, *ending.ranks.get(player, (_outlasted(out, player),)))

    return _ranked(state.players, rank, ending.scores)


def outcome_of(
    state: State,
    rule: str,
    winners: Sequence[str] | None,
    order: Sequence[str | Sequence[str]],
    scores: Mapping[str, int],
    *,
    lowest_wins: bool,
) -> Outcome:
    """What a state keeps of a call of `Table.finish`."""
    places = {player: place for place, tie in enumerate(order) for player in ([tie] if isinstance(tie, str) else tie)}
    if strangers := [name for name in (*places, *scores) if name not in state.players]:
        raise BadGame(f"`finish` ranks {strangers[0]!r}, who is not one of the players.")
    if not all(isinstance(score, int) for score in scores.values()):
        raise BadGame(f"Scores are whole numbers, unlike {scores}.")
    if not (places or scores):
        return Outcome(rule=rule, winners=list(winners or ()))

    def rank(player: str) -> Rank:
        score = scores.get(player, 0) * (1 if lowest_wins else -1)
        return places.get(player, len(order)), _outlasted(state.out, player), player not in scores, score

    if winners is None:
        rivals = [player for player in state.players if player not in state.resigned]
        winners = [standing.player for standing in _ranked(rivals, rank, {}) if standing.place == 1]
    ranked = _ranked(state.players, rank, scores)
    return Outcome(rule=rule, winners=list(winners), standings=ranked, lowest_wins=lowest_wins)


def ending_of(outcome: Outcome) -> Ending:
    ranks = {each.player: (each.place,) for each in outcome.standings}
    scores = {each.player: each.score for each in outcome.standings if each.score is not None}
    return Ending(outcome.rule, outcome.winners, ranks=ranks, scores=scores)


def _outlasted(out: Sequence[str], player: str) -> int:
    """0 for one who was never knocked out, and the more the earlier they were."""
    return len(out) - out.index(player) if player in out else 0


def _ranked(players: Sequence[str], rank: Callable[[str], Rank], scores: Mapping[str, int]) -> list[Standing]:
    """The players, best first. Those who tie share a place and keep their order."""
    ranks = sorted(map(rank, players))
    return [
        Standing(player=player, place=ranks.index(rank(player)) + 1, score=scores.get(player))
        for player in sorted(players, key=rank)
    ]
