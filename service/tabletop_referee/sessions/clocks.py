"""The players' clocks and time banks. Times are in milliseconds, and instants count from 1970."""

import math
import time
from collections.abc import Collection, Iterable

import msgspec
from msgspec.structs import replace

from tabletop_schemas.terms import TimeControl

# Seats that show up at one moment start their clocks a few calls apart.
SAME_DEADLINE = 1000


def now() -> int:
    return int(time.time() * 1000)


class Clocks(msgspec.Struct, frozen=True, omit_defaults=True):
    """A reading of all the clocks."""

    at: int = 0
    downtime: int = 0
    """The store's total downtime at that instant."""
    running: dict[str, int] = {}
    """For each player whose time runs: what was left for the action, which is never more than the bank."""
    banks: dict[str, int] = {}

    @property
    def deadlines(self) -> dict[str, int]:
        return {player: self.at + left for player, left in self.running.items()}

    @property
    def next_to_run_out(self) -> list[str]:
        """The players who share the earliest deadline."""
        least = min(self.running.values(), default=0)
        return [player for player, left in self.running.items() if left <= least + SAME_DEADLINE]

    @property
    def runs_out_at(self) -> float:
        """When those players' time is up. Infinite if no clock runs."""
        return max((self.at + self.running[player] for player in self.next_to_run_out), default=math.inf)

    def forgiving(self, downtime: int) -> "Clocks":
        """The same reading, with no charge for the outages since. `downtime` is the store's total now."""
        outage = max(0, downtime - self.downtime)
        return replace(self, at=self.at + outage, downtime=self.downtime + outage)

    def banks_now(self) -> dict[str, int]:
        spent = max(0, now() - self.at)
        return {player: max(0, bank - spent * (player in self.running)) for player, bank in self.banks.items()}

    def switched(
        self,
        control: TimeControl,
        timed: Collection[str],
        renewed: Collection[str] = (),
        credited: Collection[str] = (),
    ) -> "Clocks":
        """A new reading, in which the `timed` players' time runs.

        The `renewed` get a whole `move_seconds` again, and the `credited` get their increment. A bank is full
        until it first runs, which for a seat that began as a bot's is some time after the deal.
        """
        at, increment = now(), 1000 * (control.increment_seconds or 0)
        banks = {player: bank + increment * (player in credited) for player, bank in self.banks_now().items()}
        banks |= full_banks(control, (player for player in timed if player not in banks))
        running = {}
        for player in timed:
            if player in self.running and player not in renewed:
                running[player] = self.at + self.running[player] - at
            elif limits := [left for left in (banks.get(player), _for_one_action(control)) if left is not None]:
                running[player] = min(limits)
        return Clocks(at, self.downtime, running, banks)


def full_banks(control: TimeControl, players: Iterable[str]) -> dict[str, int]:
    return dict.fromkeys(players, 1000 * control.bank_seconds) if control.bank_seconds else {}


def _for_one_action(control: TimeControl) -> int | None:
    return control.move_seconds and 1000 * control.move_seconds
