"""What Xenohunters tells the bot `search`."""

from collections.abc import Iterator
from itertools import islice
from math import sqrt
from random import Random

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices, distances, per_board
from tabletop_schemas.xenohunters.actions import Bite, Claw, Melee, Move, Order, PlaceEgg, Strike, Vent
from tabletop_schemas.xenohunters.view import View

from ..actions.ending import is_last_stand
from ..board import ALIEN, Board
from ..position import Xenohunters, place_of
from . import choose, dash, raid, siege
from .outlook import Outlook

_BUDGET = 2200
_USUAL_SIZE = 250
_ACTIONS_AHEAD = 4
_MELEES: tuple[type[Melee], ...] = (Claw, Bite, Strike)
_MELEES_WEIGHED = 3
_PLANS = {"eggs": siege.nest, "hunters": raid.play, "xenos": siege.play}

# What each fact is worth to the hunters, in points of health.
_HUNTER = 4.0
_SPAWN, _ALIEN, _EGG = 2.0, 6.0, 1.5
_PER_ALIEN_HEALTH = 0.5
_BOMB, _DETONATOR, _SEARCH, _MINED, _MELTDOWN = 10.0, 10.0, 7.0, 25.0, 100.0
_PER_STEP_TO_THE_REACTOR = 0.4
_BARRED_DOOR = 4.0
_EVEN, _SPREAD = 25.0, 25.0


def budget(sight: Sight[View, Board]) -> int:
    """A plan takes searches of the whole map, and weighs every card in hand."""
    cards = sum(character.hand_size for character in sight.view.characters)
    size = len(sight.board.layout.order) * max(1, cards // 10)
    return _BUDGET * _USUAL_SIZE // max(size, _USUAL_SIZE) if size < 4 * _USUAL_SIZE else 0


def shortlist(sight: Sight[View, Board], choices: Choices, rng: Random) -> Iterator[Action]:
    """A dash, if one is on. Or else the plan's next action, that of `heuristic`, and the same character's blows.

    A Spawn is never taken from its post beside a Reactor.
    """
    view, outlook = sight.view, Outlook(sight, choices, rng)
    if outlook.is_phase_of("hunters") and (rush := dash.play(outlook)):
        yield rush
        return
    plan = None if view.pending else _PLANS[view.phase]
    planned = plan(outlook) if plan else None
    first = planned or choose(sight, choices, rng)
    yield first
    # The playouts end before the hunters move, so they cannot tell what a square beside the Reactor is worth.
    guards = siege.guards(outlook) if planned and view.phase == "xenos" else set()
    if isinstance(planned, PlaceEgg) or (isinstance(first, Move | Vent) and first.character in guards):
        return
    if planned and not (isinstance(other := choose(sight, choices, rng), Order) and other.character in guards):
        yield other
    if isinstance(first, Order) and not view.burning:
        blows = (blow for model in _MELEES for blow in choices.of(model) if blow.character == first.character)
        yield from islice((blow for blow in blows if blow.target), _MELEES_WEIGHED)


def evaluate(table: Xenohunters, sight: Sight[View, Board]) -> dict[str, float] | None:
    """By the strength of the two sides and by how near the Reactor is to blowing, a few actions on."""
    state, view = table.state, sight.view
    if state.phase == view.phase and state.step < view.step + _ACTIONS_AHEAD:
        return None
    lead = (_strength_of_hunters(table) - _strength_of_xenos(table) + _progress(table) - _EVEN) / _SPREAD
    hunters = 0.5 + 0.5 * lead / sqrt(1 + lead * lead)
    return {player: hunters if table.side_of(player) == "hunters" else 1 - hunters for player in state.players}


def _strength_of_hunters(table: Xenohunters) -> float:
    health = sum(table.sheet(hunter).health - hunter.damage + (hunter.armour or 0) for hunter in table.hunters)
    return health + _HUNTER * len(table.hunters)


def _strength_of_xenos(table: Xenohunters) -> float:
    strength = _EGG * len(table.state.eggs)
    for xeno in table.xenos:
        health = table.sheet(xeno).health - xeno.damage
        strength += (_ALIEN if xeno.id == ALIEN else _SPAWN) + _PER_ALIEN_HEALTH * health
    return strength


def _progress(table: Xenohunters) -> float:
    state, layout, cards = table.state, table.layout, table.board.cards
    if table.meltdown:
        return _MINED + _DETONATOR if is_last_stand(state, table.board) else _MELTDOWN
    held = {cards[card].effect for hunter in table.hunters for card in hunter.hand}
    progress = _DETONATOR * ("detonator" in held) + _SEARCH * ("search" in held)
    if any(at in layout.reactors for at in state.bombs):
        return progress + _MINED
    steps = _steps_to_reactor(table.board)
    carriers = [hunter for hunter in table.hunters if any(cards[card].effect == "bomb" for card in hunter.hand)]
    if carriers:
        nearest = min(steps.get(place_of(hunter), len(steps)) for hunter in carriers)
        progress += _BOMB + max(0, _BOMB - _PER_STEP_TO_THE_REACTOR * nearest)
    barred = {xeno.at for xeno in table.xenos}.union(state.eggs)
    return progress - _BARRED_DOOR * len(barred.intersection(siege.reactor_doors(layout)))


@per_board(1)
def _steps_to_reactor(board: Board) -> dict[str, int]:
    layout = board.layout
    return distances(layout.reactors, lambda place: filter(layout.floor.__contains__, layout.beside[place]))
