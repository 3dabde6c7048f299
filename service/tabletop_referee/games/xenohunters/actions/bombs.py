"""Bombs, blasts and the meltdown."""

from collections.abc import Iterable, Iterator

from tabletop_referee import Illegal
from tabletop_referee.toolkit import listed, titled
from tabletop_schemas.xenohunters.actions import Use
from tabletop_schemas.xenohunters.events import BombLost, BombPlaced, Destroyed, Exploded, FireSpread
from tabletop_schemas.xenohunters.state import MAX_BOMBS

from ..layout import DUCTS_ROOM, SHIP_ROOM
from ..position import Xenohunters, whereabouts, worded
from ..rules import Rule
from .control import require_beside, require_intact
from .death import kill
from .effect import Effect, Play
from .eggs import destroy_egg
from .seals import remove_seal


def _check_bomb(game: Xenohunters, play: Play) -> None:
    require_intact(game, play.at, Rule.BOMB_MARKERS)
    require_beside(game, play.user, play.stance, play.at, Rule.BOMB_PLACE)
    if game.state.round < (opens_in := game.board.opens_in.get(play.at, 1)):
        raise Illegal(Rule.REACTOR_SHIELD, f"The Reactor is shielded, and takes no bomb until round {opens_in}.")
    if len(game.state.bombs) == MAX_BOMBS:
        raise Illegal(Rule.BOMB_MARKERS, f"All {MAX_BOMBS} bombs are in play.")


def _apply_bomb(game: Xenohunters, play: Play) -> None:
    game.state.bombs.append(play.at)
    game.tell(BombPlaced(rule=Rule.BOMB_PLACE, text=f"A bomb is drilled into {worded(play.at)}.", at=play.at))


def _bombs(game: Xenohunters, play: Play) -> Iterator[Use]:
    return play.at_each(game.layout.beside[play.stance])


def _check_detonator(game: Xenohunters, play: Play) -> None:
    if play.at not in game.state.bombs:
        raise Illegal(Rule.BOMB_DETONATE, f"There is no bomb {whereabouts(play.at)}.")


def _apply_detonator(game: Xenohunters, play: Play) -> None:
    at, rooms = play.at, game.layout.rooms_at[play.at]
    meltdown = at in game.layout.reactors
    game.state.bombs.remove(at)
    text = f"The bomb {whereabouts(at)} explodes{', and the Reactor with it' if meltdown else ''}."
    game.tell(Exploded(rule=Rule.BOMB_DETONATE, text=text, at=at, meltdown=meltdown))
    if meltdown:
        game.state.burning += rooms
    _destroy(game, rooms, blast_rule(game, at), "blast")


def _detonations(game: Xenohunters, play: Play) -> Iterator[Use]:
    return play.at_each(dict.fromkeys(game.state.bombs))


def blast_rule(game: Xenohunters, at: str) -> Rule:
    """The rule that a bomb on this place goes off by."""
    layout = game.layout
    if at in layout.reactors:
        return Rule.REACTOR_MELTDOWN
    if at in layout.doors:
        return Rule.BOMB_ON_DOOR
    near_miss = any(layout.rooms_at[reactor] == layout.rooms_at[at] for reactor in layout.reactors)
    return Rule.REACTOR_NEAR_MISS if near_miss else Rule.BOMB_DETONATE


def next_to_burn(game: Xenohunters) -> list[str]:
    """The rooms that the fire reaches when this round ends."""
    layout, burning = game.layout, set(game.state.burning)
    joined = (layout.rooms_at[door] for door in layout.doors)
    reached = {room for pair in joined if burning.intersection(pair) for room in pair} - burning
    return [room for room in layout.rooms if room in reached]


def will_burn(game: Xenohunters, place: str) -> bool:
    """Whether the fire takes this place when the round ends."""
    return game.meltdown and {*game.state.destroyed, *next_to_burn(game)}.issuperset(game.layout.rooms_at[place])


def spread_fire(game: Xenohunters) -> None:
    rooms = next_to_burn(game)
    game.state.burning += rooms
    game.tell(FireSpread(rule=Rule.REACTOR_SPREAD, text=f"The fire reaches {_named(rooms)}.", rooms=rooms))
    _destroy(game, rooms, Rule.REACTOR_SPREAD, "fire")


def _destroy(game: Xenohunters, rooms: Iterable[str], rule: Rule, cause: str) -> None:
    state = game.state
    _ruin(game, rooms, rule)
    if all(room in state.destroyed for room in game.layout.rooms if room != SHIP_ROOM):
        _ruin(game, [DUCTS_ROOM], Rule.REACTOR_DUCTS)

    for at in list(filter(game.is_destroyed, state.bombs)):
        state.bombs.remove(at)
        game.tell(BombLost(rule=Rule.BOMB_NO_CHAIN, text=f"The bomb {whereabouts(at)} is lost.", at=at))
    for at in list(filter(game.is_destroyed, state.eggs)):
        destroy_egg(game, at, rule)
    for at in list(filter(game.is_destroyed, (seal.id for seal in state.seals))):
        remove_seal(game, at, rule)
    # Deaths come after all the rooms and in roster order, so that they do not tell who was in which.
    for victim in game.in_roster_order([each for each in state.characters if each.at and game.is_destroyed(each.at)]):
        kill(game, victim, cause)


def _ruin(game: Xenohunters, rooms: Iterable[str], rule: Rule) -> None:
    if lost := [room for room in rooms if room not in game.state.destroyed]:
        game.state.destroyed += lost
        game.tell(Destroyed(rule=rule, text=f"Nothing is left of {_named(lost)}.", rooms=lost))


def _named(rooms: Iterable[str]) -> str:
    return listed(f"the {titled(room)}" for room in rooms)


BOMB = Effect(_apply_bomb, _check_bomb, ("at",), _bombs)
DETONATOR = Effect(_apply_detonator, _check_detonator, ("at",), _detonations)
