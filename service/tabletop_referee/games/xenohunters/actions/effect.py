"""The shape of a card's effect. Each one lives with its topic, and `cards` gathers them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from tabletop_referee import Illegal
from tabletop_schemas.xenohunters.actions import Use
from tabletop_schemas.xenohunters.components import Card
from tabletop_schemas.xenohunters.state import Character

from ..board import title_of
from ..position import Xenohunters
from ..rules import Rule


class Play(NamedTuple):
    """A card in use."""

    use: Use
    user: Character
    card: Card
    stance: str
    """Where the user acts from, once any noise has revealed it."""

    @property
    def amount(self) -> int:
        return self.card.amount or 0

    @property
    def at(self) -> str:
        if self.use.at is None:
            raise Illegal(Rule.GEAR_CARDS, f'{title_of(self.card)} needs a place: give "at".')
        return self.use.at

    def at_each(self, places: Iterable[str]) -> Iterator[Use]:
        return (replace(self.use, at=place) for place in places)


@dataclass(frozen=True)
class Effect:
    apply: Callable[[Xenohunters, Play], None]
    check: Callable[[Xenohunters, Play], None] = lambda table, play: None
    """Raises Illegal."""
    takes: tuple[str, ...] = ()
    """The fields of a Use that it reads."""
    candidates: Callable[[Xenohunters, Play], Iterable[Use]] = lambda table, play: [play.use]
    """Every use that might pass the check."""
    exact: bool = False
    """True if every candidate passes, which spares a long list from being checked."""
    is_attack: bool = False
    foiled: Callable[[Xenohunters, Play], bool] = lambda table, play: False
    """Deals with a secret that cancels the use before anything is spent, and says whether there was one."""
