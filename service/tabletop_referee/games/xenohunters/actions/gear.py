"""Rummaging for cards, and dropping them."""

from collections.abc import Iterator

from tabletop_referee import ActionRule, Illegal
from tabletop_referee.games.xenohunters.actions.control import HUNTERS, actors, pay, require_actor
from tabletop_referee.games.xenohunters.actions.decks import deck_size, discard, draw, require_cards
from tabletop_referee.games.xenohunters.actions.hiding import reveal
from tabletop_referee.games.xenohunters.position import Xenohunters, place_of, whereabouts
from tabletop_referee.games.xenohunters.rules import Rule
from tabletop_referee.toolkit import rolled_against, titled, winning_faces
from tabletop_schemas.xenohunters.actions import Drop, Rummage
from tabletop_schemas.xenohunters.events import Listened

QUIET_ON = 3


def check_rummage(game: Xenohunters, rummage: Rummage) -> Rummage:
    hunter = require_actor(game, rummage, HUNTERS, rule=Rule.GEAR_NO_XENOS)
    name, at = game.name(hunter), place_of(hunter)
    deck = game.layout.icons.get(at)
    if deck is None:
        raise Illegal(Rule.RUMMAGE_DRAW, f"{name} is {whereabouts(at)}, which has no Rummage icon.")
    if not game.room_in_hand(hunter):
        raise Illegal(Rule.GEAR_CARRY, f"{name} already holds {len(hunter.hand)} cards, and can carry no more.")
    if not deck_size(game, deck):
        raise Illegal(Rule.RUMMAGE_LIMITS, f"The {titled(deck)} deck is empty.")
    return rummage


def apply_rummage(game: Xenohunters, rummage: Rummage) -> None:
    hunter = pay(game, rummage.character)
    name, deck = game.name(hunter), game.layout.icons[place_of(hunter)]
    draw(game, hunter, deck, Rule.RUMMAGE_DRAW)
    if deck == game.board.hunters[hunter.id].deck:
        return
    purpose = f"{name} rummages in another's deck, and keeps quiet on {winning_faces(QUIET_ON)}"
    roll = game.chance.die(Rule.RUMMAGE_NOISE, purpose)
    heard = roll < QUIET_ON
    text = f"{name} {'makes a noise' if heard else 'keeps quiet'}: {rolled_against(roll, QUIET_ON)}."
    game.tell(Listened(rule=Rule.RUMMAGE_NOISE, text=text, character=hunter.id, roll=roll, heard=heard))
    if heard:
        reveal(game, [hunter], Rule.RUMMAGE_NOISE)


def legal_rummages(game: Xenohunters, player: str) -> Iterator[Rummage]:
    for hunter in actors(game, player, HUNTERS):
        deck = game.layout.icons.get(place_of(hunter))
        if deck and game.room_in_hand(hunter) and deck_size(game, deck):
            yield Rummage(player=player, character=hunter.id)


def check_drop(game: Xenohunters, drop: Drop) -> Drop:
    hunter = require_actor(game, drop, HUNTERS, paid=False, rule=Rule.GEAR_NO_XENOS)
    require_cards(game, hunter, [drop.card], Rule.GEAR_DROP)
    return drop


def apply_drop(game: Xenohunters, drop: Drop) -> None:
    discard(game, game.character(drop.character), [drop.card], Rule.GEAR_DROP)


def legal_drops(game: Xenohunters, player: str) -> Iterator[Drop]:
    for hunter in actors(game, player, HUNTERS, paid=False):
        for card in dict.fromkeys(hunter.hand):
            yield Drop(player=player, character=hunter.id, card=card)


RUMMAGE = ActionRule(Rummage, apply_rummage, check=check_rummage, legal=legal_rummages)
DROP = ActionRule(Drop, apply_drop, check=check_drop, legal=legal_drops)
