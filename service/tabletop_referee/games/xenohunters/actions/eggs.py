"""Placing, laying and losing eggs."""

from collections.abc import Iterable, Iterator

from tabletop_referee import Illegal, action
from tabletop_referee.toolkit import MAX_COUNT, counted
from tabletop_schemas.xenohunters.actions import Lay, PlaceEgg
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.events import EggDestroyed, EggPlaced
from tabletop_schemas.xenohunters.state import MAX_EGGS

from ..position import Xenohunters, place_of
from ..rules import Rule
from .control import THE_ALIEN, actors, pay, require_actor, require_beside, require_free
from .hiding import reveal


def check_placing(table: Xenohunters, placing: PlaceEgg) -> None:
    if table.state.phase != "eggs":
        raise Illegal(
            Rule.SETUP_EGGS, f"This mission starts with {counted(table.board.mission, 'egg')}, already placed."
        )
    if placing.player != table.alien.player:
        raise Illegal(Rule.SETUP_EGGS, f"The starting eggs are placed by {table.alien.player}, who plays the Alien.")
    _require_nest(table, placing.at, Rule.SETUP_EGGS)


def legal_placings(table: Xenohunters, player: str) -> Iterator[PlaceEgg]:
    return (PlaceEgg(player=player, at=at) for at in _nests(table, table.layout.order))


@action(PlaceEgg, check=check_placing, legal=legal_placings, phase="eggs")
def place_egg(table: Xenohunters, placing: PlaceEgg) -> None:
    _add_egg(table, placing.at, Rule.SETUP_EGGS)


def check_lay(table: Xenohunters, lay: Lay) -> None:
    alien = require_actor(table, lay, THE_ALIEN)
    if reason := _why_barren(table):
        raise Illegal(Rule.EGG_LIMIT, reason)
    require_beside(table, alien, place_of(alien), lay.at, Rule.EGG_LAY)
    _require_nest(table, lay.at, Rule.EGG_LAY)


def legal_lays(table: Xenohunters, player: str) -> Iterator[Lay]:
    for alien in () if _why_barren(table) else actors(table, player, THE_ALIEN):
        for at in _nests(table, table.layout.beside[place_of(alien)]):
            yield Lay(player=player, character=alien.id, at=at)


@action(Lay, check=check_lay, legal=legal_lays)
def lay_egg(table: Xenohunters, lay: Lay) -> None:
    pay(table, lay.character)
    table.state.eggs_laid = min(table.state.eggs_laid + 1, MAX_COUNT)
    _add_egg(table, lay.at, Rule.EGG_LAY)


def destroy_egg(table: Xenohunters, at: str, rule: Rule) -> None:
    table.state.eggs.remove(at)
    table.tell(EggDestroyed(rule=rule, at=at))


def _why_barren(table: Xenohunters) -> str:
    if len(table.state.eggs) == MAX_EGGS:
        return f"All {MAX_EGGS} eggs are in play."
    if table.state.options.egg_limit == "six-a-game" and table.state.eggs_laid >= MAX_EGGS:
        return f"The Alien has already laid its {MAX_EGGS} eggs."
    return ""


def _nests(table: Xenohunters, places: Iterable[str]) -> Iterator[str]:
    return filter((table.free & table.layout.station).__contains__, places)


def _require_nest(table: Xenohunters, at: str, rule: Rule) -> None:
    layout = table.layout
    if at in layout.reactors or (at in layout.order and layout.is_aboard(at)):
        raise Illegal(rule, f"No egg goes on a Reactor or aboard the Starship, which rules out {at}.")
    require_free(table, at, Rule.EGG_SQUARE)
    if at not in layout.station:
        raise Illegal(Rule.EGG_SQUARE, f"No egg goes in the airlock, which rules out {at}.")


def _add_egg(table: Xenohunters, at: str, rule: Rule) -> None:
    table.state.eggs.append(at)
    table.tell(EggPlaced(rule=rule, at=at))
    if at != DUCTS:
        reveal(table, table.everyone_at(at), Rule.EGG_PUBLIC)
