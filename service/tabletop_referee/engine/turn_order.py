"""Whose turn it is, and how it passes. Each order reads and writes fields of the game's own state."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from tabletop_referee.engine.prose import spaced
from tabletop_referee.engine.refusals import BadGame
from tabletop_referee.engine.validation import require_players
from tabletop_schemas.base import MAX_COUNT
from tabletop_schemas.game import Action, Event, type_of
from tabletop_schemas.table import Told, TurnBegan

if TYPE_CHECKING:
    from tabletop_referee.engine.table import Table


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


class TurnOrder:
    """The base of the orders. By itself it leaves all to the table's own `in_turn`, and never passes a turn."""

    round: str | None = None
    """The state's field that counts the rounds, if it has one."""

    @property
    def fields(self) -> list[str]:
        """Those that the state needs, besides `round`."""
        return []

    def start(self, table: "Table") -> None:
        """Called on a new state, before the game's `set_up`."""

    def in_turn(self, table: "Table") -> list[str]:
        """Who may act, in seat order, while no decision is pending."""
        return []

    def decision(self, table: "Table") -> Decision | None:
        """What the order itself asks of the players."""
        return None

    def phase(self, table: "Table") -> Hashable | None:
        """That decision's `phase`."""
        return None

    def is_over(self, table: "Table") -> bool:
        """Whether the turn must pass, since nobody is left to take it."""
        return False

    def advance(self, table: "Table", to: str | None) -> None:
        """Go on to the next turn, or to the one named."""
        raise BadGame("`end_turn` needs the game to have `turns`.")

    def opening(self, table: "Table") -> Event:
        """The event that opens a turn, for a state that extends `State`."""
        state, rule = table.state, table.core_rules.turn
        if "turn" in self.fields:
            player = next(iter(table.in_turn), state.turn)
            return TurnBegan(rule=rule, text=f"It is {state.turn}'s turn.", player=player, round=state.round)
        phase = f": {spaced(state.phase)}" if "phase" in self.fields else ""
        return Told(rule=rule, text=f"Round {state.round}{phase}.")

    def validate(self, table: "Table") -> None:
        """Flag the faults in a posted state's turn. The rest of the state has not been validated."""

    def _count_round(self, table: "Table") -> None:
        if self.round:
            # Only a game with no round limit can reach the counter's bound, and there the count decides nothing.
            setattr(table.state, self.round, min(getattr(table.state, self.round) + 1, MAX_COUNT))


@dataclass
class BySeat(TurnOrder):
    """The state's `turn` names a player, and passes round the table to the next who is still in the game."""

    _: KW_ONLY
    round: str | None = "round"

    @property
    def fields(self) -> list[str]:
        return ["turn"]

    def in_turn(self, table: "Table") -> list[str]:
        return [table.state.turn] if table.is_playing(table.state.turn) else []

    def is_over(self, table: "Table") -> bool:
        return not table.is_playing(table.state.turn)

    def advance(self, table: "Table", to: str | None) -> None:
        state = table.state
        player, state.turn = state.turn, to or table.player_after(state.turn)
        if self.round and state.players.index(state.turn) <= state.players.index(player):
            self._count_round(table)

    def validate(self, table: "Table") -> None:
        require_players(table.state.players, [table.state.turn], "/turn", table.core_rules.turn)


@dataclass
class ByPiece(TurnOrder):
    """The state's `turn` is the `id` of one of its `pieces`, whose `player` acts. It passes down the list."""

    pieces: str
    """The state's field that lists them."""
    in_play: Callable[[Any], bool] = bool
    """Whether a piece still takes turns."""
    _: KW_ONLY
    round: str | None = "round"

    @property
    def fields(self) -> list[str]:
        return ["turn", self.pieces]

    def in_turn(self, table: "Table") -> list[str]:
        for piece in getattr(table.state, self.pieces):
            if piece.id == table.state.turn and self._takes_turns(table, piece):
                return [piece.player]
        return []

    def is_over(self, table: "Table") -> bool:
        return not self.in_turn(table)

    def advance(self, table: "Table", to: str | None) -> None:
        pieces = getattr(table.state, self.pieces)
        ids = [piece.id for piece in pieces]
        here = ids.index(table.state.turn) if table.state.turn in ids else -1
        table.state.turn = to or self._first_of(table, pieces[here + 1 :] + pieces)
        if ids.index(table.state.turn) <= here:
            self._count_round(table)

    def _first_of(self, table: "Table", pieces: Sequence[Any]) -> str:
        for piece in pieces:
            if self._takes_turns(table, piece):
                return str(piece.id)
        raise BadGame(f"None of the {self.pieces} is left to take a turn, and the game has not been finished.")

    def _takes_turns(self, table: "Table", piece: Any) -> bool:
        return self.in_play(piece) and table.is_playing(piece.player)


@dataclass
class InPhases(TurnOrder):
    """The state's `phase` goes round `phases`. In each, its seats act in any order until they are all in `done`.

    A phase that is not listed, such as one for setting up, is followed by the first.
    """

    phases: Sequence[str]
    seats: Callable[[Any], Sequence[str]] = attrgetter("playing")
    """Who has a part in the table's present phase, in seat order."""
    _: KW_ONLY
    round: str | None = "round"

    @property
    def fields(self) -> list[str]:
        return ["phase", "done"]

    def start(self, table: "Table") -> None:
        table.state.phase = self.phases[0]

    def in_turn(self, table: "Table") -> list[str]:
        return [player for player in self.seats(table) if player not in table.state.done]

    def is_over(self, table: "Table") -> bool:
        return not self.in_turn(table)

    def advance(self, table: "Table", to: str | None) -> None:
        table.state.done = []
        if _next_phase(table, self.phases, to):
            self._count_round(table)


class AllAtOnce(TurnOrder):
    """In each round the players give each of these `simultaneous` actions in order, unseen and at once.

    With more than one, the state's `phase` is the `type` of the one that is due.
    """

    round: str

    def __init__(
        self,
        *actions: type[Action],
        seats: Callable[[Any], Sequence[str]] = attrgetter("playing"),
        demands: Mapping[str, str] | None = None,
        round: str = "round",
    ) -> None:
        """`seats` gives those whom the table's present phase asks. `demands` words each phase, as `Decision` does."""
        self.phases = list(map(type_of, actions))
        self._only = self.phases[0] if len(self.phases) == 1 else None
        self.seats, self.round = seats, round
        self._demands = {phase: (demands or {}).get(phase, f"answer with {phase}") for phase in self.phases}

    @property
    def fields(self) -> list[str]:
        return ["answers"] if self._only else ["answers", "phase"]

    def start(self, table: "Table") -> None:
        if not self._only:
            table.state.phase = self.phases[0]

    def decision(self, table: "Table") -> Decision | None:
        _, due = key = self.phase(table)
        return Decision(self.seats(table), due, self._demands[due], key) if due in self._demands else None

    def phase(self, table: "Table") -> tuple[int, str]:
        return getattr(table.state, self.round), self._only or table.state.phase

    def advance(self, table: "Table", to: str | None) -> None:
        if self._only or _next_phase(table, self.phases, to):
            self._count_round(table)


def _next_phase(table: "Table", phases: Sequence[str], to: str | None) -> bool:
    """Move the state's `phase` on. True if it has come round."""
    here = phases.index(table.state.phase) if table.state.phase in phases else -1
    table.state.phase = to or phases[(here + 1) % len(phases)]
    return table.state.phase in phases[: here + 1]
