"""Teleporting, searching a deck, and tracking the Alien."""

from collections.abc import Iterator

from msgspec.structs import replace

from tabletop_referee import Illegal
from tabletop_referee.toolkit import listed, titled
from tabletop_schemas.xenohunters.actions import Use
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.events import Searched

from ..position import Xenohunters, is_hidden, place_of, worded
from ..rules import Rule
from .control import require_free
from .decks import held, show, take
from .effect import Effect, Play
from .hiding import announce, meet_allies, travel


def _check_teleport(game: Xenohunters, play: Play) -> None:
    at, name = play.at, game.title(play.card.id)
    require_free(game, at)
    if at not in game.layout.station or at in (DUCTS, play.stance):
        raise Illegal(Rule.GEAR_CARDS, f"{name} leads to another square of the Station, which rules out {worded(at)}.")
    if not _is_in_range(game, play, at):
        origin = "any Vent" if play.stance == DUCTS else play.stance
        raise Illegal(Rule.GEAR_CARDS, f"{name} reaches {play.card.range} squares from {origin}: not {at}.")


def _apply_teleport(game: Xenohunters, play: Play) -> None:
    travel(game, play.user, [play.at], Rule.GEAR_CARDS, "teleports")
    meet_allies(game, play.user)


def _teleports(game: Xenohunters, play: Play) -> Iterator[Use]:
    possible = (game.free & game.layout.station) - {play.stance}
    return play.at_each(at for at in game.layout.points if at in possible and _is_in_range(game, play, at))


def _is_in_range(game: Xenohunters, play: Play, at: str) -> bool:
    layout, reach = game.layout, play.card.range
    if play.stance == DUCTS:
        return any(layout.is_within(vent, at, reach) for vent in layout.vents)
    return layout.is_within(play.stance, at, reach)


def _check_search(game: Xenohunters, play: Play) -> None:
    if play.use.find not in (findable := _findable(game)):
        raise Illegal(Rule.GEAR_CARDS, f'{game.title(play.card.id)} needs a card to "find": {listed(findable, "or")}.')


def _apply_search(game: Xenohunters, play: Play) -> None:
    state, cards, user = game.state, game.board.cards, play.user
    wanted = cards[str(play.use.find)]
    found = held(game).count(wanted.id) < wanted.copies
    state.under = [card for card in state.under if cards[card].deck != wanted.deck]
    text = f"{game.name(user)} searches the {titled(wanted.deck)} deck, and finds {'a card' if found else 'nothing'}."
    game.tell(Searched(rule=Rule.GEAR_CARDS, text=text, character=user.id, deck=wanted.deck, found=found))
    if found:
        take(game, user, [wanted.id])
        show(game, [user], [wanted.id], Rule.GEAR_CARDS)


def _searches(game: Xenohunters, play: Play) -> Iterator[Use]:
    return (replace(play.use, find=card) for card in _findable(game))


def _findable(game: Xenohunters) -> list[str]:
    return [card.id for card in game.board.cards.values() if card.effect != "search"]


def _check_tracker(game: Xenohunters, play: Play) -> None:
    if not is_hidden(game.alien):
        raise Illegal(Rule.GEAR_CARDS, f"Only a hidden Alien can be tracked, and it is {game.alien.status}.")


def _apply_tracker(game: Xenohunters, play: Play) -> None:
    announce(game, game.alien, [place_of(game.alien)], Rule.GEAR_CARDS)


TELEPORT = Effect(_apply_teleport, _check_teleport, ("at",), _teleports, exact=True)
SEARCH = Effect(_apply_search, _check_search, ("find",), _searches, exact=True)
TRACKER = Effect(_apply_tracker, _check_tracker)
