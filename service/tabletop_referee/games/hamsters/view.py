"""What a seat may know: everything but the other players' answers in the phase at hand."""

from tabletop_schemas.hamsters.state import PublicState, State, View

from .board import Board
from .position import Hamsters


def view(table: Hamsters, player: str | None) -> View:
    own = [answer for answer in table.state.answers if answer.player == player]
    return table.seen_as(View, answered=table.answered, answers=own)


def as_known(seen: View, board: Board) -> Hamsters:
    """The game without its secret answers, for asking the rules about a view."""
    return Hamsters(State(**{name: getattr(seen, name) for name in PublicState.__struct_fields__}), board)
