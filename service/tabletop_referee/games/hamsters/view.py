"""What a seat may know: everything but the other players' answers in the phase at hand."""

from tabletop_referee.games.hamsters.position import Hamsters
from tabletop_schemas.game import table_fields
from tabletop_schemas.hamsters.state import View

# Two names of 40 characters at 4 bytes each, and the longest answer's other fields.
_ANSWER_BYTES = 2 * 40 * 4 + 128


def view(game: Hamsters, player: str | None) -> View:
    state = game.state
    return View(
        **table_fields(state),
        turn=state.turn,
        phase=state.phase,
        hamsters=state.hamsters,
        tokens=state.tokens,
        mines=state.mines,
        bursts=state.bursts,
        answered=game.answered,
        answers=[answer for answer in state.answers if answer.player == player],
    )


def secret_bytes(game: Hamsters) -> int:
    return _ANSWER_BYTES * len(game.state.players)
