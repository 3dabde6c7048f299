"""Placing, laying and losing eggs."""

from collections.abc import Iterable, Iterator

from tabletop_referee import ActionRule, Illegal
from tabletop_referee.toolkit import MAX_COUNT, counted
from tabletop_schemas.xenohunters.actions import Lay, PlaceEgg
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.events import EggDestroyed, EggPlaced
from tabletop_schemas.xenohunters.state import MAX_EGGS

from ..position import Xenohunters, place_of, whereabouts
from ..rules import Rule
from .control import THE_ALIEN, actors, pay, require_actor, require_beside, require_free
from .hiding import reveal


def check_placing(game: Xenohunters, placing: PlaceEgg) -> None:
    if game.state.phase != "eggs":
        raise Illegal(
            Rule.SETUP_EGGS, f"This mission starts with {counted(game.board.mission, 'egg')}, already placed."
        )
    if placing.player != game.alien.player:
        raise Illegal(Rule.SETUP_EGGS, f"The starting eggs are placed by {game.alien.player}, who plays the Alien.")
    _require_nest(game, placing.at, Rule.SETUP_EGGS)


def apply_placing(game: Xenohunters, placing: PlaceEgg) -> None:
    _add_egg(game, placing.at, Rule.SETUP_EGGS)


def legal_placings(game: Xenohunters, player: str) -> Iterator[PlaceEgg]:
    if game.state.phase == "eggs":
        yield from (PlaceEgg(player=player, at=at) for at in _nests(game, game.layout.order))


def check_lay(game: Xenohunters, lay: Lay) -> None:
    alien = require_actor(game, lay, THE_ALIEN)
    if reason := _why_barren(game):
        raise Illegal(Rule.EGG_LIMIT, reason)
    require_beside(game, alien, place_of(alien), lay.at, Rule.EGG_LAY)
    _require_nest(game, lay.at, Rule.EGG_LAY)


def apply_lay(game: Xenohunters, lay: Lay) -> None:
    pay(game, lay.character)
    game.state.eggs_laid = min(game.state.eggs_laid + 1, MAX_COUNT)
    _add_egg(game, lay.at, Rule.EGG_LAY)


def legal_lays(game: Xenohunters, player: str) -> Iterator[Lay]:
    for alien in () if _why_barren(game) else actors(game, player, THE_ALIEN):
        for at in _nests(game, game.layout.beside[place_of(alien)]):
            yield Lay(player=player, character=alien.id, at=at)


def destroy_egg(game: Xenohunters, at: str, rule: Rule) -> None:
    game.state.eggs.remove(at)
    game.tell(EggDestroyed(rule=rule, text=f"An egg {whereabouts(at)} is destroyed.", at=at))


def _why_barren(game: Xenohunters) -> str:
    if len(game.state.eggs) == MAX_EGGS:
        return f"All {MAX_EGGS} eggs are in play."
    if game.state.options.egg_limit == "six-a-game" and game.state.eggs_laid >= MAX_EGGS:
        return f"The Alien has already laid its {MAX_EGGS} eggs."
    return ""


def _nests(game: Xenohunters, places: Iterable[str]) -> Iterator[str]:
    return filter((game.free & game.layout.station).__contains__, places)


def _require_nest(game: Xenohunters, at: str, rule: Rule) -> None:
    layout = game.layout
    if at in layout.reactors or (at in layout.order and layout.is_aboard(at)):
        raise Illegal(rule, f"No egg goes on a Reactor or aboard the Starship, which rules out {at}.")
    require_free(game, at, Rule.EGG_SQUARE)
    if at not in layout.station:
        raise Illegal(Rule.EGG_SQUARE, f"No egg goes in the airlock, which rules out {at}.")


def _add_egg(game: Xenohunters, at: str, rule: Rule) -> None:
    game.state.eggs.append(at)
    game.tell(EggPlaced(rule=rule, text=f"An egg appears {whereabouts(at)}.", at=at))
    if at != DUCTS:
        reveal(game, game.everyone_at(at), Rule.EGG_PUBLIC)


PLACE_EGG = ActionRule(PlaceEgg, apply_placing, check=check_placing, legal=legal_placings)
LAY = ActionRule(Lay, apply_lay, check=check_lay, legal=legal_lays)
