"""What a seat may know. Only what `View` declares is copied, so a new secret stays out until it is let in."""

from tabletop_schemas.xenohunters.state import Character, State, Table
from tabletop_schemas.xenohunters.view import SeenCharacter, SeenDeck, View

from .actions.decks import deck_size
from .board import Board
from .position import Xenohunters, is_visible


def view(game: Xenohunters, player: str | None) -> View:
    player = player if player in game.playing else None
    trusted = game.confidants_of(player) if player else []
    shared = {hunter.at for hunter in game.hunters if hunter.player == player}
    characters = [
        _seen(game, each, confided=each.player in trusted, met=game.is_hunter(each) and each.at in shared)
        for each in game.state.characters
    ]
    decks = [SeenDeck(id=deck, size=deck_size(game, deck)) for deck in game.board.deck_sizes]
    return game.seen_as(View, characters=characters, decks=decks)


def as_known(seen: View, board: Board) -> Xenohunters:
    """The game as a viewer knows it, for asking the rules about a view. Whoever is hidden from it is nowhere."""
    characters = [
        Character(**{name: getattr(each, name) for name in Character.__struct_fields__}) for each in seen.characters
    ]
    public = {name: getattr(seen, name) for name in Table.__struct_fields__}
    return Xenohunters(State(**public, characters=characters), board)


def _seen(game: Xenohunters, character: Character, *, confided: bool, met: bool) -> SeenCharacter:
    sheet = game.sheet(character)
    return SeenCharacter(
        id=character.id,
        player=character.player,
        status=character.status,
        at=character.at if is_visible(character) or confided or met else None,
        last_seen=character.last_seen,
        damage=character.damage,
        actions=character.actions,
        hand=character.hand if confided else [],
        armour=character.armour,
        focused=character.focused,
        boosted=character.boosted,
        crowded=character.crowded,
        kind=sheet.kind,
        health=sheet.health,
        hand_size=len(character.hand),
    )
