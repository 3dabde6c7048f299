"""Bombs, blasts and the meltdown."""

from collections.abc import Iterable, Iterator

from tabletop_referee import Illegal
from tabletop_schemas.xenohunters.actions import Use
from tabletop_schemas.xenohunters.events import BombLost, BombPlaced, Destroyed, Exploded, FireSpread
from tabletop_schemas.xenohunters.state import MAX_BOMBS

from ..layout import DUCTS_ROOM, SHIP_ROOM
from ..position import Xenohunters, whereabouts
from ..rules import Rule
from .control import require_beside, require_intact
from .death import kill
from .effect import Effect, Play
from .eggs import destroy_egg
from .seals import remove_seal


def _check_bomb(table: Xenohunters, play: Play) -> None:
    require_intact(table, play.at, Rule.BOMB_MARKERS)
    require_beside(table, play.user, play.stance, play.at, Rule.BOMB_PLACE)
    if table.state.round < (opens_in := table.board.opens_in.get(play.at, 1)):
        raise Illegal(Rule.REACTOR_SHIELD, f"The Reactor is shielded, and takes no bomb until round {opens_in}.")
    if len(table.state.bombs) == MAX_BOMBS:
        raise Illegal(Rule.BOMB_MARKERS, f"All {MAX_BOMBS} bombs are in play.")


def _apply_bomb(table: Xenohunters, play: Play) -> None:
    table.state.bombs.append(play.at)
    table.tell(BombPlaced(rule=Rule.BOMB_PLACE, at=play.at))


def _bombs(table: Xenohunters, play: Play) -> Iterator[Use]:
    return play.at_each(table.layout.beside[play.stance])


def _check_detonator(table: Xenohunters, play: Play) -> None:
    if play.at not in table.state.bombs:
        raise Illegal(Rule.BOMB_DETONATE, f"There is no bomb {whereabouts(play.at)}.")


def _apply_detonator(table: Xenohunters, play: Play) -> None:
    at, rooms = play.at, table.layout.rooms_at[play.at]
    meltdown = at in table.layout.reactors
    table.state.bombs.remove(at)
    table.tell(Exploded(rule=Rule.BOMB_DETONATE, at=at, meltdown=meltdown))
    if meltdown:
        table.state.burning += rooms
    _destroy(table, rooms, blast_rule(table, at), "blast")


def _detonations(table: Xenohunters, play: Play) -> Iterator[Use]:
    return play.at_each(dict.fromkeys(table.state.bombs))


def blast_rule(table: Xenohunters, at: str) -> Rule:
    """The rule that a bomb on this place goes off by."""
    layout = table.layout
    if at in layout.reactors:
        return Rule.REACTOR_MELTDOWN
    if at in layout.doors:
        return Rule.BOMB_ON_DOOR
    near_miss = any(layout.rooms_at[reactor] == layout.rooms_at[at] for reactor in layout.reactors)
    return Rule.REACTOR_NEAR_MISS if near_miss else Rule.BOMB_DETONATE


def next_to_burn(table: Xenohunters) -> list[str]:
    """The rooms that the fire reaches when this round ends."""
    layout, burning = table.layout, set(table.state.burning)
    joined = (layout.rooms_at[door] for door in layout.doors)
    reached = {room for pair in joined if burning.intersection(pair) for room in pair} - burning
    return [room for room in layout.rooms if room in reached]


def will_burn(table: Xenohunters, place: str) -> bool:
    """Whether the fire takes this place when the round ends."""
    return table.meltdown and {*table.state.destroyed, *next_to_burn(table)}.issuperset(table.layout.rooms_at[place])


def spread_fire(table: Xenohunters) -> None:
    rooms = next_to_burn(table)
    table.state.burning += rooms
    table.tell(FireSpread(rule=Rule.REACTOR_SPREAD, rooms=rooms))
    _destroy(table, rooms, Rule.REACTOR_SPREAD, "fire")


def _destroy(table: Xenohunters, rooms: Iterable[str], rule: Rule, cause: str) -> None:
    state = table.state
    _ruin(table, rooms, rule)
    if all(room in state.destroyed for room in table.layout.rooms if room != SHIP_ROOM):
        _ruin(table, [DUCTS_ROOM], Rule.REACTOR_DUCTS)

    for at in list(filter(table.is_destroyed, state.bombs)):
        state.bombs.remove(at)
        table.tell(BombLost(rule=Rule.BOMB_NO_CHAIN, at=at))
    for at in list(filter(table.is_destroyed, state.eggs)):
        destroy_egg(table, at, rule)
    for at in list(filter(table.is_destroyed, (seal.id for seal in state.seals))):
        remove_seal(table, at, rule)
    # Deaths come after all the rooms and in roster order, so that they do not tell who was in which.
    for victim in table.in_roster_order([each for each in state.characters if each.at and table.is_destroyed(each.at)]):
        kill(table, victim, cause)


def _ruin(table: Xenohunters, rooms: Iterable[str], rule: Rule) -> None:
    if lost := [room for room in rooms if room not in table.state.destroyed]:
        table.state.destroyed += lost
        table.tell(Destroyed(rule=rule, rooms=lost))


BOMB = Effect(_apply_bomb, _check_bomb, ("at",), _bombs)
DETONATOR = Effect(_apply_detonator, _check_detonator, ("at",), _detonations)
