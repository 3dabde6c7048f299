"""The figures that a simulation keeps."""

from collections.abc import Sequence

from tabletop_referee import Event
from tabletop_schemas.candyland.events import Moved, Reshuffled, Wasted

from .position import CandyLand
from .rules import Rule


def tally(table: CandyLand, events: Sequence[Event]) -> dict[str, int]:
    moves = [event for event in events if isinstance(event, Moved)]
    return {
        "sent_back": sum(move.to < move.from_ for move in moves),
        "shortcuts": sum(move.rule == Rule.SHORTCUT_TAKE for move in moves),
        "wasted_cards": sum(isinstance(event, Wasted) for event in events),
        "reshuffles": sum(isinstance(event, Reshuffled) for event in events),
    }
