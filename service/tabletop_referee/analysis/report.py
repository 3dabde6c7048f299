"""From the counts of a simulation to its figures."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any, TypedDict

import msgspec
from msgspec.structs import asdict

from tabletop_referee.analysis.head_to_head import bot_results
from tabletop_referee.analysis.intervals import DIGITS, mean_interval, mean_of, paired_share_interval, wilson_interval
from tabletop_referee.analysis.simulation import Census, Pairs, Plan, TableRequest, opening, sides_in
from tabletop_referee.analysis.smells import smells_in
from tabletop_referee.engine.game import Game
from tabletop_schemas.analysis import (
    Comparison,
    Difference,
    Length,
    Report,
    SeatWins,
    Setting,
    Share,
    SideWins,
    Sweep,
    Tally,
    ValueShare,
    Variant,
)


class _ShareFields(TypedDict):
    games: int
    share: float
    low: float
    high: float


def report_of(game: Game, plan: Plan, censuses: list[Census]) -> Report | Sweep:
    """With several tables: a Sweep if they differ in an option, or else a Comparison."""
    tables = zip((plan.table, *plan.others), censuses, strict=True)
    first, *others = reports = [_report(game, plan, table, census) for table, census in tables]
    if plan.swept:
        variants = [
            Variant(
                **asdict(report),
                value=next(option.value for option in report.options if option.name == plan.swept),
                differences=[] if report is first else list(_differences(report, census.pairs)),
            )
            for report, census in zip(reports, censuses, strict=True)
        ]
        return Sweep(version=1, option=plan.swept, variants=variants)
    if others:
        differences = list(_differences(first, censuses[1].pairs.swapped()))
        return Comparison(**asdict(first), against=others[0], differences=differences)
    return first


def _report(game: Game, plan: Plan, table: TableRequest, census: Census) -> Report:
    games, start = census.games, opening(game, table, plan.seed)
    side_of = sides_in(game, start)
    options = msgspec.to_builtins(table.options or game.models.options())
    shared = sum(count for winners, count in census.winners.items() if len(winners) > 1)
    return Report(
        version=1,
        game=game.id,
        rules_version=game.pinned(table.rules_version),
        board=start.state.board,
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
        sides=[_side_wins(census, side) for side in dict.fromkeys(side_of.values())],
        smells=smells_in(game, plan, census, side_of),
        setup=msgspec.to_builtins(table.setup, str_keys=True),
        budget=plan.budget,
        bots=bot_results(list(dict.fromkeys(plan.bots.values())), census) if plan.rotate else None,
    )


def median(counts: Counter[int]) -> float:
    values = sorted(counts)
    reached = list(accumulate(counts[value] for value in values))
    middles = ((reached[-1] - 1) // 2, reached[-1] // 2)
    return sum(values[bisect_right(reached, middle)] for middle in middles) / 2


def _mean(counts: Counter[int]) -> float:
    return round(mean_of(counts), DIGITS)


def _share(count: int, total: int) -> _ShareFields:
    share, low, high = (round(figure, DIGITS) for figure in (count / total, *wilson_interval(count, total)))
    return {"games": count, "share": share, "low": low, "high": high}


def _wins(plan: Plan, census: Census, player: str) -> SeatWins:
    won = sum(count for winners, count in census.winners.items() if player in winners)
    bots = dict.fromkeys(plan.bots_in(number + 1)[player] for number in range(len(plan.bots)))
    return SeatWins(player=player, bot=" / ".join(bots), alone=census.winners[(player,)], **_share(won, census.games))


def _side_wins(census: Census, side: str) -> SideWins:
    won = sum(count for sides, count in census.sides.items() if side in sides)
    return SideWins(side=side, **_share(won, census.games))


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


def _differences(report: Report, pairs: Pairs) -> Iterator[Difference]:
    for seat in report.wins:
        yield _in_share(pairs.winners, _includes(seat.player), figure="wins", of=seat.player)
    for side in report.sides:
        yield _in_share(pairs.sides, _includes(side.side), figure="side_wins", of=side.side)
    yield _in_share(pairs.winners, lambda winners: len(winners or ()) > 1, figure="shared_wins")
    yield _in_share(pairs.winners, lambda winners: winners == (), figure="no_winner")
    yield _in_share(pairs.winners, lambda winners: winners is None, figure="unfinished")
    yield _in_mean(pairs.actions, figure="mean_actions")
    for name, counts in pairs.tallies.items():
        words = sorted({value for pair in counts for value in pair if isinstance(value, str)})
        for word in words:
            yield _in_share(counts, {word}.__contains__, figure="tally", of=name, value=word)
        if not words:
            yield _in_mean(counts, figure="tally", of=name)


def _includes(name: str) -> Callable[[tuple[str, ...] | None], bool]:
    return lambda names: name in (names or ())


def _in_share(counts: Counter[tuple[Any, Any]], holds: Callable[[Any], bool], **names: Any) -> Difference:
    scores: Counter[tuple[int, int]] = Counter()
    for (here, other), games in counts.items():
        scores[holds(here), holds(other)] += games
    return _difference(scores, paired_share_interval(scores[1, 0], scores[0, 1], scores.total()), names)


def _in_mean(counts: Counter[tuple[int, int]], **names: Any) -> Difference:
    differences: Counter[int] = Counter()
    for (here, other), games in counts.items():
        differences[here - other] += games
    return _difference(counts, mean_interval(differences), names)


def _difference(
    counts: Counter[tuple[int, int]], interval: tuple[float, float] | None, names: dict[str, Any]
) -> Difference:
    pairs = counts.total()
    here, other = (sum(pair[which] * games for pair, games in counts.items()) / pairs for which in (0, 1))
    figures = {"here": here, "against": other, "difference": here - other}
    figures |= dict(zip(("low", "high"), interval or (), strict=False))
    rounded: dict[str, Any] = {name: round(figure, DIGITS) for name, figure in figures.items()}
    return Difference(pairs=pairs, **names, **rounded)
