"""A game of Xenohunters in play."""

from operator import attrgetter

from tabletop_referee import Event, InPhases, Table
from tabletop_referee.toolkit import CoreRules, Decision, Ending, listed, titled
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.events import Ended, PhaseBegan
from tabletop_schemas.xenohunters.state import Character, Piece, Question, Seal, State

from .board import ALIEN, Board, Sheet, title_of
from .layout import Layout
from .rules import Rule

QUESTIONS = {
    "sense": ("answer", "answer the Alien's Sense"),
    "leave": ("permit", "allow or deny the use of an egg"),
    "join": ("join", "join a brood or decline"),
    "side": ("choose-side", "choose a side"),
}
ENDINGS = {
    "xenos-dead": (Rule.END_XENOS_DEAD, "No Xeno or egg is left."),
    "hunters-dead": (Rule.END_HUNTERS_DEAD, "Every hunter is dead, and a Xeno or an egg has outlived them."),
    "all-dead": (Rule.END_SIMULTANEOUS, "Nothing is left alive."),
    "sacrifice": (Rule.END_SACRIFICE, "The hunters are dead, but nothing will escape the fire."),
    "escape": (Rule.END_ESCAPE, "The Starship leaves the Xenos to burn."),
    "stowaway": (Rule.END_STOWAWAY, "A Xeno rides the Starship to a new colony."),
    "retreat": (Rule.END_ESCAPE, "The Starship leaves the Reactor intact."),
    "round-limit": (Rule.END_ROUND_LIMIT, "The last round is over."),
    "resignation": (Rule.END_RESIGN, "One side has nobody left to play it."),
}


def topic_of(question: Question) -> str:
    return str(question.__struct_config__.tag)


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


def last_seen(places: list[str]) -> str:
    return f"last seen at {listed(map(worded, places), 'or')}"


def whereabouts(place: str) -> str:
    return "in the Ducts" if place == DUCTS else f"at {place}"


class Xenohunters(Table[State, Board]):
    core_rules = CoreRules(
        Rule.SETUP_SEATS, Rule.TURN_CONTROL, Rule.END_SIMULTANEOUS, Rule.END_RESIGN, round_limit=Rule.END_ROUND_LIMIT
    )
    turns = InPhases(("hunters", "xenos"), attrgetter("seats"))

    @property
    def is_out_of_rounds(self) -> bool:
        """Never by the count alone: a meltdown runs past the limit."""
        return False

    @property
    def decision(self) -> Decision | None:
        if not self.state.pending:
            return None
        question = self.state.pending[0]
        return Decision([question.player], *QUESTIONS[topic_of(question)])

    @property
    def result(self) -> Ending | None:
        if (outcome := self.state.outcome) is None:
            return None
        rule, reason = ENDINGS[outcome.ending]
        return Ending(rule, [player for player in self.state.players if self.side_of(player) == outcome.winner], reason)

    def announcement(self, ending: Ending, text: str) -> Event:
        outcome = self.state.outcome
        assert outcome is not None
        winner, medal, extermination = outcome.winner, outcome.medal, outcome.extermination
        if honours := [titled(name) for name in (medal, "extermination" * extermination) if name]:
            text += f" The hunters earn {listed(honours)}."
        if self.state.campaign and self.stranded:
            text += f" The campaign loses {listed(map(self.name, self.stranded))}."
        return Ended(
            rule=ending.rule, text=text, winner=winner, ending=outcome.ending, medal=medal, extermination=extermination
        )

    @property
    def stranded(self) -> list[Character]:
        """The living hunters whom a campaign loses, because the Starship left without them or their side gave up."""
        outcome = self.state.outcome
        if self.rules_version < 2 or outcome is None:
            return []
        if self.rules_version >= 3 and outcome.ending == "resignation" and outcome.winner != "hunters":
            return [hunter for hunter in self.hunters if not (hunter.at and self.layout.is_aboard(hunter.at))]
        return [hunter for hunter in self.hunters if outcome.ending == "retreat" and hunter.id not in outcome.escaped]

    @property
    def seats(self) -> list[str]:
        """Those that have a part in this phase."""
        state = self.state
        if state.phase == "eggs":
            return [self.alien.player] if len(state.eggs) < self.board.mission else []
        cast = self.hunters if state.phase == "hunters" else [*self.xenos, *self.hatchable]
        seats = {character.player for character in cast}
        return [player for player in state.players if player in seats]

    def begin_turn(self) -> None:
        self.state.denied, self.state.gifts = [], []

    def turn_began(self) -> Event:
        return PhaseBegan(rule=Rule.TURN_PHASES, round=self.state.round, phase=self.state.phase)

    def side_of(self, player: str) -> str:
        for character in self.state.characters:
            if character.player == player and not self.is_hunter(character):
                return "xenos"
        return "hunters"

    def confidants(self, *characters: Character) -> list[str]:
        """The seats that may know these characters' places and hands."""
        return self.confidants_of(*(character.player for character in characters))

    def confidants_of(self, *owners: str) -> list[str]:
        """The seats that share these seats' secrets, themselves included."""
        if self.state.options.team_vision == "off":
            return [player for player in self.state.players if player in owners]
        return [player for player in self.playing if self.side_of(player) == self.side_of(owners[0])]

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
        characters = self.state.characters if self.state.eggs else ()
        return [each for each in characters if not each.at and each.actions and not self.is_hunter(each)]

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
        return sorted(characters, key=lambda character: self.board.roster[character.id]) if characters else []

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
        return self.layout.has_line(self.walkable, one, other)
