"""The figures that a simulation keeps."""

from collections import Counter
from collections.abc import Sequence

from tabletop_referee import Event
from tabletop_schemas.hamsters.events import Collided, Damaged, Died, Fell, PickedUp, Won

from .position import Hamsters
from .rules import Rule


def tally(table: Hamsters, events: Sequence[Event]) -> dict[str, int | str]:
    last_blow: dict[str, str] = {}
    for event in events:
        if isinstance(event, Fell):
            last_blow[event.player] = "shove" if event.by else "fall"
        elif isinstance(event, Damaged):
            last_blow[event.player] = event.weapon
    deaths = Counter(last_blow.get(event.player) for event in events if isinstance(event, Died))
    ending = next((event.rule for event in reversed(events) if isinstance(event, Won)), Rule.WIN_TURN_LIMIT)
    return {
        "ending": ending.rpartition(".")[2],
        "turns": table.state.turn,
        "collisions": sum(isinstance(event, Collided) for event in events),
        "powerups_taken": sum(isinstance(event, PickedUp) for event in events),
        **{f"deaths_by_{cause}": deaths[cause] for cause in ("laser", "burst", "mine", "collision", "shove", "fall")},
    }
