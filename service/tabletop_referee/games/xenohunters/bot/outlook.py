"""A bot's reading of its view: who is where, how far things are, and what it may do."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, TypeVar

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices, distances
from tabletop_schemas.xenohunters.actions import Move, Order, Scuttle, Sneak, Sprint, Vent
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.view import SeenCharacter, View

from ..actions.ending import is_won_by_fire
from ..board import Board, Sheet
from ..position import is_alive, is_visible, place_of

T = TypeVar("T")
OrderT = TypeVar("OrderT", bound=Order)

FAR = 10_000


class Outlook:
    def __init__(self, sight: Sight[View, Board], choices: Choices, rng: Random) -> None:
        self.view, self.board, self.player = sight.view, sight.board, sight.player
        self.layout, self.choices, self.rng = sight.board.layout, choices, rng
        living = list(filter(is_alive, self.view.characters))
        self.hunters = [each for each in living if each.kind == "hunter"]
        self.xenos = [each for each in living if each.kind != "hunter"]
        self.mine = [each for each in living if each.player == self.player]
        self.walkable = self.board.walkable(self.view)
        self.opens_in = min(self.board.opens_in.values())
        self.is_version_1 = self.view.rules_version is None
        """Games under the first rules get the suggestions that they always did."""
        self.must_outlive = not (self.is_version_1 or is_won_by_fire(self.view, self.board))
        """Whether the hunters lose if they all die in a meltdown."""
        self._orders: dict[type[Action], dict[str, list[Any]]] = {}

    def is_phase_of(self, side: str) -> bool:
        """Whether that side gives orders, with no decision pending."""
        return self.view.phase == side and not self.view.pending

    @property
    def is_shielded(self) -> bool:
        return self.view.round < self.opens_in

    def sheet(self, character: SeenCharacter) -> Sheet:
        return self.board.sheets[self.view.options.stat_order][character.id]

    def orders(self, model: type[OrderT], character: SeenCharacter) -> list[OrderT]:
        if model not in self._orders:
            self._orders[model] = defaultdict(list)
            for order in self.choices.of(model):
                self._orders[model][order.character].append(order)
        return self._orders[model][character.id]

    def best(self, candidates: Iterable[T], cost: Callable[[T], Any], most: int = 2000) -> T | None:
        """The cheapest, with ties broken by lot."""
        costed = [(cost(candidate), candidate) for candidate in islice(candidates, most)]
        least = min((price for price, _ in costed), default=None)
        return self.rng.choice([candidate for price, candidate in costed if price == least]) if costed else None

    def next_to(self, places: Iterable[str]) -> list[str]:
        return [near for place in places for near in self.layout.beside[place] if near in self.walkable]

    @cached_property
    def posts(self) -> list[str]:
        """The squares from which a bomb can be put on a Reactor."""
        return list(dict.fromkeys(self.next_to(self.layout.reactors)))

    def steps_to(self, goals: Iterable[str], passable: frozenset[str]) -> dict[str, int]:
        beside = self.layout.beside
        return distances(goals, lambda place: [near for near in beside[place] if near in passable])

    def held_by(self, characters: Iterable[SeenCharacter]) -> set[str]:
        return {place_of(each) for each in characters if is_visible(each)} - {DUCTS}

    @cached_property
    def standing(self) -> frozenset[str]:
        """Walkable, if seals are thought of as something to break."""
        return self.walkable.union(seal.id for seal in self.view.seals)

    def ways_to_go(self, character: SeenCharacter) -> list[Move | Vent]:
        gaits: tuple[type[Move], ...] = (Scuttle,) if character.kind == "spawn" else (Sneak, Sprint)
        return [*(move for gait in gaits for move in self.orders(gait, character)), *self.orders(Vent, character)]

    def advance(self, character: SeenCharacter, steps: dict[str, int]) -> Move | Vent | None:
        """The move that gets nearest by these distances, quietly if that costs nothing. None if no move gains."""
        now = steps.get(place_of(character), FAR)
        gaining = (move for move in self.ways_to_go(character) if steps.get(str(move.to), FAR) < now)
        return self.best(gaining, lambda move: (steps[str(move.to)], isinstance(move, Sprint)))


def health_of(character: SeenCharacter) -> int:
    return character.health - character.damage + (character.armour or 0)
