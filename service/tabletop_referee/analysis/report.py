"""From the counts of a simulation to its figures."""

from bisect import bisect_right
from collections import Counter
from itertools import accumulate
from math import sqrt
from statistics import NormalDist
from typing import TypedDict

import msgspec

from tabletop_referee.analysis.simulation import Census, Plan
from tabletop_referee.engine.game import AnyGame
from tabletop_schemas.analysis import Length, Report, SeatWins, Setting, Share, Tally, ValueShare
from tabletop_schemas.game import CUSTOM_BOARD

_Z_95 = NormalDist().inv_cdf(0.975)
_DIGITS = 6


class _ShareFields(TypedDict):
    games: int
    share: float
    low: float
    high: float


def report_of(game: AnyGame, plan: Plan, census: Census) -> Report:
    games, table = census.games, plan.table
    options = msgspec.to_builtins(table.options or game.models.options())
    shared = sum(count for winners, count in census.winners.items() if len(winners) > 1)
    return Report(
        version=1,
        game=game.id,
        rules_version=game.pinned(table.rules_version),
        board=CUSTOM_BOARD if table.components else table.board or game.boards.names[0],
        options=[Setting(name=name, value=value) for name, value in options.items()],
        seed=plan.seed,
        games=games,
        action_limit=plan.action_limit,
        mean_actions=_mean(census.lengths),
        median_actions=median(census.lengths),
        min_actions=min(census.lengths),
        max_actions=max(census.lengths),
        wins=[_wins(plan, census, player) for player in plan.bots],
        shared_wins=Share(**_share(shared, games)),
        no_winner=Share(**_share(census.winners[()], games)),
        unfinished=Share(**_share(games - census.winners.total(), games)),
        tallies=[_tally(name, values) for name, values in census.tallies.items()],
        lengths=[Length(actions=actions, games=count) for actions, count in sorted(census.lengths.items())],
    )


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """Unlike the usual p ± 1.96 s, it stays honest for a seat that nearly always or never wins."""
    centre = count + _Z_95**2 / 2
    spread = _Z_95 * sqrt(count * (total - count) / total + _Z_95**2 / 4)
    scale = total + _Z_95**2
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def median(counts: Counter[int]) -> float:
    values = sorted(counts)
    reached = list(accumulate(counts[value] for value in values))
    middles = ((reached[-1] - 1) // 2, reached[-1] // 2)
    return sum(values[bisect_right(reached, middle)] for middle in middles) / 2


def _mean(counts: Counter[int]) -> float:
    return round(sum(value * count for value, count in counts.items()) / counts.total(), _DIGITS)


def _share(count: int, total: int) -> _ShareFields:
    share, low, high = (round(figure, _DIGITS) for figure in (count / total, *wilson_interval(count, total)))
    return {"games": count, "share": share, "low": low, "high": high}


def _wins(plan: Plan, census: Census, player: str) -> SeatWins:
    won = sum(count for winners, count in census.winners.items() if player in winners)
    return SeatWins(player=player, bot=plan.bots[player], alone=census.winners[(player,)], **_share(won, census.games))


def _tally(name: str, counts: Counter[int | str]) -> Tally:
    numbers = Counter({value: count for value, count in counts.items() if isinstance(value, int)})
    words = sorted((value for value in counts if isinstance(value, str)), key=lambda word: (-counts[word], word))
    values: list[int | str] = [*sorted(numbers), *words]
    return Tally(
        name=name,
        games=counts.total(),
        mean=None if words else _mean(numbers),
        distribution=[ValueShare(value=value, **_share(counts[value], counts.total())) for value in values],
    )
