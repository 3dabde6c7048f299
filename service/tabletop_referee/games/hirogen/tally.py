"""The figures that a simulation keeps."""

from collections.abc import Sequence

from tabletop_referee import Event
from tabletop_schemas.hirogen.events import Attacked, Placed, SentBack, Teleported

from .position import Race
from .rules import Rule


def tally(table: Race, events: Sequence[Event]) -> dict[str, int | str]:
    sent_back = [event.rule for event in events if isinstance(event, SentBack)]
    return {
        "ending": "round-limit" if table.is_out_of_rounds else "win",
        "rounds": table.state.round - table.is_out_of_rounds,
        "objects_placed": sum(isinstance(event, Placed) and event.player is not None for event in events),
        "hirogen_attacks": sum(isinstance(event, Attacked) for event in events),
        "sent_back_by_hirogen": sent_back.count(Rule.HUNTER_ATTACK),
        "sent_back_by_red": sent_back.count(Rule.RED_SENDS_TO_START),
        "teleports": sum(isinstance(event, Teleported) for event in events),
    }
