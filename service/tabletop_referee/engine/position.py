"""A game in play: what the rules read and change, and what the engine works out from it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from tabletop_referee.engine.catalogue import Catalogue
from tabletop_referee.engine.chance import Chance, NoChance
from tabletop_referee.engine.endings import Ending, Rank, standings_by
from tabletop_schemas.base import MAX_COUNT
from tabletop_schemas.game import BaseState, EndingKind, Event, Standing
from tabletop_schemas.table import Ended

StateT = TypeVar("StateT", bound=BaseState)
ViewT = TypeVar("ViewT", bound=BaseState)
BoardT = TypeVar("BoardT")

NO_CHANCE = NoChance()


class CoreRules(NamedTuple):
    """The rules that the engine cites on a game's behalf."""

    players: Catalogue
    """How many may play."""
    turn: Catalogue
    """Who may act."""
    end: Catalogue
    """When play stops."""
    resign: Catalogue
    """What becomes of a player who gives up."""
    decision: Catalogue | None = None
    """That a pending decision comes before all else. Without it, `turn` is cited."""
    round_limit: Catalogue | None = None
    """That play stops at a limit. Unless its `result` says otherwise, the game is drawn once it is out of rounds."""


class Decision(NamedTuple):
    """A question that holds up the game. Until it is answered, nothing else is listed or accepted."""

    players: Sequence[str]
    """Who is asked, in seat order."""
    action: str
    """The `type` of action that answers it."""
    demand: str
    """The end of a sentence that starts "ann must"."""
    phase: Hashable | None = None
    """Where the answers are secret until all are in: a key that tells this decision from any other in the game."""


class Position(ABC, Generic[StateT, BoardT]):
    """A state with its board laid out. A game adds the short predicates that its rules are written in.

    The game says where its state keeps the turn, a pending decision and the result. The engine does the rest.
    A position is made before its state is validated, so making one must not look into the state.
    """

    core_rules: ClassVar[CoreRules]

    def __init__(self, state: StateT, board: BoardT, chance: Chance = NO_CHANCE) -> None:
        self.state = state
        self.board = board
        self.chance = chance
        self.events: list[Event] = []
        self.is_watched = True
        """False in a playout, whose events nobody reads. A rule may then skip its wording, and nothing else."""

    @property
    @abstractmethod
    def in_turn(self) -> list[str]:
        """Who may act, in seat order, while the game goes on and no decision is pending."""

    @property
    def decision(self) -> Decision | None:
        """The question that holds up the game, if one does."""
        return None

    @property
    @abstractmethod
    def result(self) -> Ending | None:
        """How the game's own rules have ended it, if they have."""

    def announcement(self, ending: Ending, text: str) -> Event:
        """The event that ends the game. The engine tells it."""
        return Ended(rule=ending.rule, text=text, winners=self.winners)

    def excuse(self, players: Sequence[str]) -> None:
        """The engine calls this when these players' answers are about to be carried out."""

    def run_on(self) -> None:
        """The engine calls this after every action, for what follows from any of them."""

    def require_sense(self) -> None:
        """The engine calls this on a posted state, before the game's `validate`."""

    def tell(self, event: Event) -> None:
        """Report something that happened."""
        self.events.append(event)

    def seen_as(self, view: type[ViewT], **fields: Any) -> ViewT:
        """A view with the given fields. Its other fields, and no more than those, are copied from the state."""
        copied = {name: getattr(self.state, name) for name in view.__struct_fields__ if name not in fields}
        return view(**copied, **fields)

    @property
    def rules_version(self) -> int:
        """The version of the rules that this game began with."""
        return self.state.rules_version or 1

    @property
    def playing(self) -> list[str]:
        """The players who are still in the game, in seat order."""
        players, resigned = self.state.players, self.state.resigned
        return [player for player in players if player not in resigned] if resigned else players.copy()

    def players_from(self, player: str) -> list[str]:
        """Everyone, round the table from this player."""
        seat = self.state.players.index(player)
        return self.state.players[seat:] + self.state.players[:seat]

    def player_after(self, player: str) -> str:
        """The next round the table who is still in the game: this one again, if no other is."""
        players, playing = self.state.players, self.playing
        seat = players.index(player)
        for following in range(seat + 1 - len(players), seat):
            if players[following] in playing:
                return players[following]
        return player

    def round_after(self, number: int, player: str, following: str) -> int:
        """The number of the round once the turn has passed from one player to another."""
        comes_round = self.state.players.index(following) <= self.state.players.index(player)
        # Only a game with no round limit can reach the counter's bound, and there the count decides nothing.
        return min(number + comes_round, MAX_COUNT)

    @property
    def last_round(self) -> int:
        """From the option `round_limit`, where 0 or no such option means none."""
        return getattr(self.state.options, "round_limit", 0) or MAX_COUNT

    @property
    def is_out_of_rounds(self) -> bool:
        return getattr(self.state, "round", 0) > self.last_round

    @property
    def answers(self) -> list[Any]:
        """The secret answers given so far to a simultaneous decision, which a state keeps in `answers`."""
        return getattr(self.state, "answers", [])

    @property
    def answered(self) -> list[str]:
        return [answer.player for answer in self.answers]

    @property
    def simultaneous(self) -> Hashable | None:
        """While players answer unseen and at once: a key that is the same at just the steps of that phase."""
        return None if self.finished or not (decision := self.decision) else decision.phase

    @property
    def outcome(self) -> Ending | None:
        """How the game has ended: by its own rules, for want of opponents, or at the round limit."""
        if result := self.result:
            return result
        if self.state.resigned and len(self.playing) < 2:
            return Ending(self.core_rules.resign, self.playing, "Nobody is left to play on.")
        if self.core_rules.round_limit and self.is_out_of_rounds:
            return Ending(self.core_rules.round_limit, [], f"Round {self.last_round} was the last.")
        return None

    @property
    def finished(self) -> bool:
        return self.outcome is not None

    @property
    def to_act(self) -> list[str]:
        """Exactly the players who have a legal action, in seat order. Empty once the game is finished."""
        return [] if self.outcome else self.awaited(self.decision)

    def awaited(self, decision: Decision | None) -> list[str]:
        """Who is to act in an unfinished game, given the decision that is pending."""
        if decision is None:
            return self.in_turn
        players = list(decision.players)
        for answer in self.answers:
            if answer.player in players:
                players.remove(answer.player)
        return players

    @property
    def winners(self) -> list[str]:
        """In seat order, and never one who resigned. Empty until the game is finished."""
        outcome, state = self.outcome, self.state
        named = outcome.winners if outcome else ()
        return [player for player in state.players if player in named and player not in state.resigned]

    @property
    def ending(self) -> EndingKind | None:
        """Why the game has ended. None until it has."""
        if (outcome := self.outcome) is None:
            return None
        if outcome.rule == self.core_rules.resign:
            return "resignation"
        return "round-limit" if outcome.rule == self.core_rules.round_limit else "rules"

    @property
    def standings(self) -> list[Standing]:
        """The winners, then the others as the game ranks them, then whoever resigned. Empty until the end."""
        if (outcome := self.outcome) is None:
            return []

        def rank(player: str) -> Rank:
            if player in self.state.resigned:
                return (2,)
            return (0,) if player in outcome.winners else (1, *self.rank_of(player, outcome))

        return standings_by(self.state.players, rank, outcome.scores)

    def rank_of(self, player: str, outcome: Ending) -> Rank:
        return outcome.ranks.get(player, ())


AnyPosition = Position[Any, Any]
