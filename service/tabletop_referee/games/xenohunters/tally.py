"""The figures that a simulation keeps."""

from collections.abc import Sequence

from tabletop_referee import Event
from tabletop_schemas.xenohunters.events import Died, Hatched

from .board import ALIEN
from .position import Xenohunters


def tally(table: Xenohunters, events: Sequence[Event]) -> dict[str, int | str]:
    outcome = table.state.outcome
    deaths = [event for event in events if isinstance(event, Died) and event.cause != "left-behind"]
    killers = [death.cause for death in deaths if death.character in table.board.hunters]
    return {
        "side": outcome.winner if outcome else "nobody",
        "ending": outcome.ending if outcome else "unfinished",
        "medal": (outcome and outcome.medal) or "none",
        "rounds": table.state.round,
        "hunters_escaped": len(outcome.escaped) if outcome else 0,
        "hunters_clawed": killers.count("claw"),
        "hunters_bitten": killers.count("bite"),
        "hunters_burnt": killers.count("fire") + killers.count("blast"),
        "alien_deaths": sum(death.character == ALIEN for death in deaths),
        "hatched": sum(isinstance(event, Hatched) for event in events),
    }
