"""Signs, in a simulation's counts, that something is wrong with a board or a game."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from tabletop_referee.analysis.intervals import wilson_interval
from tabletop_referee.analysis.simulation import Census, Plan
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.prose import counted, listed
from tabletop_schemas.analysis import Smell

_TOLERANCE = 0.2
"""How far from an even share is still fair, as a part of that share."""
_FEWEST_WINS_EACH = 5
_FEWEST_GAMES = 10


def smells_in(game: Game, plan: Plan, census: Census, side_of: dict[str, str]) -> list[Smell]:
    # Between different bots, a lead may be the bot's and not the seat's.
    uneven = _uneven(plan, census, side_of) if len(set(plan.bots.values())) == 1 else ()
    unused = _unused(game, census) if census.games >= _FEWEST_GAMES else ()
    return [*_early_wins(census), *uneven, *unused]


def _early_wins(census: Census) -> Iterator[Smell]:
    for side, games in sorted(census.early_wins.items()):
        text = (
            f"{games} of {counted(census.games, 'game')} {'was' if games == 1 else 'were'} won before {side} had "
            f"acted, first in game {census.first_early_win[side]}."
        )
        yield Smell(kind="early-win", subject=side, text=text)


def _uneven(plan: Plan, census: Census, side_of: dict[str, str]) -> Iterator[Smell]:
    sides = list(dict.fromkeys(side_of.values()))
    yield from _far_from_even("uneven-side", sides, census.sides)
    for seats in [[seat for seat in side_of if side_of[seat] == side] for side in sides] or [list(plan.bots)]:
        yield from _far_from_even("uneven-seat", seats, census.winners)


def _far_from_even(
    kind: Literal["uneven-side", "uneven-seat"], rivals: list[str], winners: Counter[tuple[str, ...]]
) -> Iterator[Smell]:
    """Judged on the games that just one of the rivals won, in which equals would have equal shares."""
    wins = Counter(dict.fromkeys(rivals, 0))
    for names, games in winners.items():
        if len(among := [name for name in names if name in wins]) == 1:
            wins[among[0]] += games
    if len(rivals) < 2 or (decided := wins.total()) < _FEWEST_WINS_EACH * len(rivals):
        return
    # Of two, the one's lead is the other's lack.
    judged = [max(rivals, key=wins.__getitem__)] if len(rivals) == 2 else rivals
    even = 1 / len(rivals)
    for rival in judged:
        low, high = wilson_interval(wins[rival], decided, claims=len(judged))
        if low > even * (1 + _TOLERANCE) or high < even * (1 - _TOLERANCE):
            text = (
                f"Of the {decided} games that just one of {listed(rivals)} won, {rival} won "
                f"{wins[rival] / decided:.1%} ({low:.1%} to {high:.1%}). Even is {even:.1%}."
            )
            yield Smell(kind=kind, subject=rival, text=text)


def _unused(game: Game, census: Census) -> Iterator[Smell]:
    usage = census.usage
    # An answer to a decision is not a player's to choose, and so is left out.
    for name in game.unasked_rules:
        if name not in usage.taken:
            why = "was legal, but no bot ever took it" if name in usage.offered else "was never legal"
            yield Smell(kind="unused-action", subject=name, text=f"The action {name} {why}.")
    # Where nothing names the cards, to draw one is to use it.
    used = usage.played if game.card_use or usage.played & usage.cards else usage.drawn
    for card in sorted(usage.cards - used):
        why = "was drawn, but never used" if card in usage.drawn else "was never drawn"
        yield Smell(kind="unused-card", subject=card, text=f"The card {card} {why}.")
