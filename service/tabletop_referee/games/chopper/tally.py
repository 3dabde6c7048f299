"""The figures that a simulation keeps."""

from collections import Counter
from collections.abc import Sequence

from tabletop_referee import Event
from tabletop_schemas.chopper.events import Died, Wounded

from .position import Chopper
from .rules import Rule


def tally(table: Chopper, events: Sequence[Event]) -> dict[str, int | str]:
    """A Soldier has escaped if it wins: by boarding, or by outliving the Predator where that ends the game."""
    rule = table.outcome.rule if table.outcome else ""
    ending = rule.rpartition(".")[2]
    safe = ("aboard", "active") if rule == Rule.WIN_PREDATOR_DEAD else ("aboard",)
    last_wounds = {event.target: event.cause for event in events if isinstance(event, Wounded)}
    dead = (event.figure for event in events if isinstance(event, Died) and event.figure != table.predator.id)
    deaths = Counter(last_wounds[figure] for figure in dead)
    return {
        "soldiers_escaped": sum(soldier.status in safe for soldier in table.soldiers),
        "ending": ending,
        "rounds": min(table.state.round, table.last_round),
        "killed_in_melee": deaths["melee"] + deaths["counter"],
        "killed_by_shots": deaths["ranged"],
        "killed_by_friendly_fire": deaths["friendly-fire"],
    }
