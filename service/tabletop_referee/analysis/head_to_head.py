"""How bots did against each other, whichever seats they had.

A bot's seats in one game are not independent, so each game is one observation: their mean.
"""

from collections import Counter
from statistics import fmean

from tabletop_referee.analysis.intervals import DIGITS, mean_interval, mean_of, wilson_interval
from tabletop_referee.analysis.simulation import Census, Placing
from tabletop_schemas.analysis import BotResult, Estimate

Placings = Counter[tuple[Placing, ...]]


def bot_results(bots: list[str], census: Census) -> list[BotResult]:
    """Over the finished games, if there are any."""
    return [
        BotResult(
            bot=bot,
            games=census.placings.total(),
            wins=_wins(census.placings, bot),
            ahead_of={rival: _ahead(census.placings, bot, rival) for rival in bots if rival != bot},
            score=_score(census.scores[bot]) if bot in census.scores else None,
        )
        for bot in (bots if census.placings else ())
    ]


def _wins(games: Placings, bot: str) -> Estimate:
    won = sum(count * fmean(seat.has_won for seat in seats if seat.bot == bot) for seats, count in games.items())
    return _share(won, games.total())


def _ahead(games: Placings, bot: str, rival: str) -> Estimate:
    """A tie counts as half."""
    ahead = 0.0
    for seats, count in games.items():
        pairs = [(own.place, other.place) for own in seats if own.bot == bot for other in seats if other.bot == rival]
        ahead += count * fmean((own < other) + (own == other) / 2 for own, other in pairs)
    return _share(ahead, games.total())


def _share(count: float, games: int) -> Estimate:
    return _estimate(count / games, wilson_interval(count, games))


def _score(scores: Counter[float]) -> Estimate:
    return _estimate(mean_of(scores), mean_interval(scores))


def _estimate(mean: float, interval: tuple[float, float] | None) -> Estimate:
    low, high = (round(end, DIGITS) for end in interval) if interval else (None, None)
    return Estimate(mean=round(mean, DIGITS), low=low, high=high)
