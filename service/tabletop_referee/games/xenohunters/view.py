"""What a seat may know. Only what `View` declares is copied, so a new secret stays out until it is let in."""

from tabletop_schemas.xenohunters.state import Character, PublicState, State
from tabletop_schemas.xenohunters.view import SeenCharacter, SeenDeck, View

from .actions.decks import deck_size
from .board import Board
from .position import Xenohunters, is_visible


def view(table: Xenohunters, player: str | None) -> View:
    player = player if player in table.playing else None
    trusted = table.confidants_of(player) if player else []
    shared = {hunter.at for hunter in table.hunters if hunter.player == player}
    characters = [
        _seen(table, each, confided=each.player in trusted, met=table.is_hunter(each) and each.at in shared)
        for each in table.state.characters
    ]
    decks = [SeenDeck(id=deck, size=deck_size(table, deck)) for deck in table.board.deck_sizes]
    return table.seen_as(View, characters=characters, decks=decks)


def as_known(seen: View, board: Board) -> Xenohunters:
    """The game as a viewer knows it, for asking the rules about a view. Whoever is hidden from it is nowhere."""
    characters = [
        Character(**{name: getattr(each, name) for name in Character.__struct_fields__}) for each in seen.characters
    ]
    public = {name: getattr(seen, name) for name in PublicState.__struct_fields__}
    return Xenohunters(State(**public, characters=characters), board)


def _seen(table: Xenohunters, character: Character, *, confided: bool, met: bool) -> SeenCharacter:
    sheet = table.sheet(character)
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
