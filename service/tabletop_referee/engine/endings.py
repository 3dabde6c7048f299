"""How a game has ended, and where that leaves each player."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tabletop_schemas.game import Standing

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


def standings_by(players: Sequence[str], rank: Callable[[str], Rank], scores: Mapping[str, int]) -> list[Standing]:
    """The players, best first. Those who tie share a place and keep their order."""
    ranks = sorted(map(rank, players))
    return [
        Standing(player=player, place=ranks.index(rank(player)) + 1, score=scores.get(player))
        for player in sorted(players, key=rank)
    ]
