"""A game of Xenohunters in play."""

from tabletop_referee.engine.position import Position
from tabletop_referee.games.xenohunters.board import ALIEN, Board, Sheet, title_of
from tabletop_referee.games.xenohunters.layout import Layout
from tabletop_referee.games.xenohunters.sight import has_line
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.state import Character, Piece, Seal, State


def is_alive(character: Piece) -> bool:
    return character.status in ("visible", "hidden")


def is_visible(character: Piece) -> bool:
    return character.status == "visible"


def is_hidden(character: Piece) -> bool:
    return character.status == "hidden"


def place_of(character: Piece) -> str:
    """Where a living character is."""
    assert character.at is not None
    return character.at


def worded(place: str) -> str:
    return "the Ducts" if place == DUCTS else place


def whereabouts(place: str) -> str:
    return "in the Ducts" if place == DUCTS else f"at {place}"


class Xenohunters(Position[State, Board]):
    @property
    def finished(self) -> bool:
        return self.state.outcome is not None

    @property
    def to_act(self) -> list[str]:
        if self.finished:
            return []
        return [self.state.pending[0].player] if self.state.pending else self.still_playing

    @property
    def winners(self) -> list[str]:
        outcome = self.state.outcome
        return [player for player in self.state.players if outcome and self.side_of(player) == outcome.winner]

    @property
    def still_playing(self) -> list[str]:
        """The seats that have yet to end their part of the phase."""
        state = self.state
        if state.phase == "eggs":
            return [self.alien.player] if len(state.eggs) < self.board.mission else []
        cast = self.hunters if state.phase == "hunters" else [*self.xenos, *self.hatchable]
        seats = {character.player for character in cast}
        return [player for player in state.players if player in seats and player not in state.done]

    def side_of(self, player: str) -> str:
        runs_xenos = any(each.player == player and not self.is_hunter(each) for each in self.state.characters)
        return "xenos" if runs_xenos else "hunters"

    def confidants(self, *characters: Character) -> list[str]:
        """The seats that may know these characters' places and hands."""
        return self.confidants_of(*(character.player for character in characters))

    def confidants_of(self, *owners: str) -> list[str]:
        """The seats that share these seats' secrets, themselves included."""
        if self.state.options.team_vision == "off":
            return [player for player in self.state.players if player in owners]
        return [player for player in self.state.players if self.side_of(player) == self.side_of(owners[0])]

    def find(self, name: str | None) -> Character | None:
        for character in self.state.characters:
            if character.id == name:
                return character
        return None

    def character(self, name: str | None) -> Character:
        """A character that a check has already found."""
        character = self.find(name)
        assert character is not None
        return character

    @property
    def alien(self) -> Character:
        return self.character(ALIEN)

    @property
    def hunters(self) -> list[Character]:
        """The living ones."""
        return [each for each in self.state.characters if each.at and each.id in self.board.hunters]

    @property
    def xenos(self) -> list[Character]:
        """The living ones."""
        return [each for each in self.state.characters if each.at and each.id not in self.board.hunters]

    @property
    def hatchable(self) -> list[Character]:
        # A Spawn granted during the Xenos' phase has no actions until the next round, which is all that holds it back.
        waiting = (each for each in self.state.characters if not each.at and not self.is_hunter(each))
        return [each for each in waiting if each.actions] if self.state.eggs else []

    def is_hunter(self, character: Character) -> bool:
        return character.id in self.board.hunters

    def are_enemies(self, one: Character, other: Character) -> bool:
        return self.is_hunter(one) != self.is_hunter(other)

    def enemies_of(self, character: Character) -> list[Character]:
        return self.xenos if self.is_hunter(character) else self.hunters

    def visible_enemies_of(self, character: Character) -> list[Character]:
        return [enemy for enemy in self.enemies_of(character) if is_visible(enemy)]

    def sheet(self, character: Character) -> Sheet:
        return self.board.sheets[self.state.options.stat_order][character.id]

    def name(self, character: Character) -> str:
        return self.sheet(character).name

    def title(self, card: str) -> str:
        return title_of(self.board.cards[card])

    def in_roster_order(self, characters: list[Character]) -> list[Character]:
        return sorted(characters, key=lambda character: self.board.roster[character.id])

    def room_in_hand(self, hunter: Character) -> int:
        return self.sheet(hunter).carry - len(hunter.hand)

    @property
    def layout(self) -> Layout:
        return self.board.layout

    @property
    def meltdown(self) -> bool:
        return bool(self.state.burning)

    @property
    def walkable(self) -> frozenset[str]:
        return self.board.walkable(self.state)

    @property
    def free(self) -> frozenset[str]:
        """Walkable, with no egg and no visible character. The Ducts never fill up."""
        taken = {each.at for each in self.state.characters if each.status == "visible"}.union(self.state.eggs)
        return self.walkable - (taken - {DUCTS})

    def everyone_at(self, *places: str) -> list[Character]:
        """Hidden or not, so a check must not ask."""
        return self.in_roster_order([each for each in self.state.characters if each.at in places])

    def seal_at(self, place: str) -> Seal | None:
        return next((seal for seal in self.state.seals if seal.id == place), None)

    def is_destroyed(self, place: str) -> bool:
        return all(room in self.state.destroyed for room in self.layout.rooms_at[place])

    def has_line(self, one: str, other: str) -> bool:
        return has_line(self.layout, self.walkable, one, other)
