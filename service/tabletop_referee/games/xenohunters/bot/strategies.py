"""Cheap strategies, kept to show what they are worth."""

from random import Random

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices
from tabletop_schemas.xenohunters.actions import Done, Sneak, Warp
from tabletop_schemas.xenohunters.view import View

from ..board import Board
from . import dash, hunters, raid, xenos
from .outlook import Outlook


def rush(sight: Sight[View, Board], choices: Choices, rng: Random) -> Action | None:
    """The hunters blow up the Reactor as soon as they can, and fight only what is in the way."""
    outlook = Outlook(sight, choices, rng)
    return dash.play(outlook) or raid.play(outlook) if outlook.is_phase_of("hunters") else None


def runner(sight: Sight[View, Board], choices: Choices, rng: Random) -> Action | None:
    """The hunters make for the Warp Console, and leave at once."""
    outlook = Outlook(sight, choices, rng)
    if not outlook.is_phase_of("hunters"):
        return None
    steps = outlook.steps_to(outlook.layout.consoles, outlook.walkable)
    moves = (move for hunter in outlook.mine if (move := outlook.advance(hunter, steps)))
    return next(choices.of(Warp), None) or next(moves, None)


def camper(sight: Sight[View, Board], choices: Choices, rng: Random) -> Action | None:
    """Hunters stay where they start, and Xenos beside the Reactor. Each attacks whoever comes within reach."""
    outlook = Outlook(sight, choices, rng)
    if outlook.is_phase_of("hunters"):
        orders = [hunters.shoot(outlook, each) or hunters.strike(outlook, each) for each in outlook.mine]
    elif outlook.is_phase_of("xenos"):
        steps = xenos.steps_by_vent(outlook, outlook.posts, outlook.walkable)
        orders = [
            xenos.hatch(outlook),
            *(xenos.maul(outlook, each) or outlook.advance(each, steps) for each in outlook.mine),
        ]
    else:
        return None
    return next(filter(None, orders), None) or next(choices.of(Done))


def staller(sight: Sight[View, Board], choices: Choices, rng: Random) -> Action | None:
    """Either side hides as far from the other as it can, and waits for the round limit."""
    outlook = Outlook(sight, choices, rng)
    if outlook.is_phase_of("xenos"):
        return next(choices.of(Done))
    if not outlook.is_phase_of("hunters"):
        return None
    from_xenos = outlook.steps_to(sorted(outlook.held_by(outlook.xenos)), outlook.walkable)
    ways = (way for hunter in outlook.mine for way in outlook.orders(Sneak, hunter) or outlook.ways_to_go(hunter))
    hidden_and_far = outlook.best(
        ways, lambda way: (way.to not in outlook.layout.station, -from_xenos.get(str(way.to), 0))
    )
    return hidden_and_far or next(choices.of(Done))


STRATEGIES = {"rush": rush, "runner": runner, "camper": camper, "staller": staller}
