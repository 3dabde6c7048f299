"""Play at speed, for search: no roll is derived or recorded, and no action is checked twice."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from tabletop_referee.engine.actions import AnyActionRule
from tabletop_referee.engine.catalogue import Catalogue
from tabletop_referee.engine.chance import Ask, Chance
from tabletop_referee.engine.game import AnyPosition, Game
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.engine.turns import rules_in_force
from tabletop_schemas.game import Action

MOST_CONSIDERED = 5000


class QuickDice(Chance):
    """Each player has a stream of their own, so that two lines of play from one seed meet much the same luck."""

    def __init__(self, seed: int, players: Sequence[str]) -> None:
        super().__init__()
        self._streams = {player: Random(seed + seat).random for seat, player in enumerate(players)}

    def number_for(self, ask: Ask) -> int:
        return int(self._streams[self.player]() * len(ask.faces)) + 1

    def _roll(
        self,
        kind: str,
        faces: Sequence[str],
        rule: Catalogue,
        purpose: str,
        by: str,
        seen_by: list[str] | None,
        secret: bool = False,
    ) -> int:
        return int(self._streams[self.player]() * len(faces)) + 1


def quick_action(game: Game, position: AnyPosition, player: str, rng: Random) -> Action:
    """A random type of action, then a random action of it, ready to apply. The player must be one who is to act."""
    rules = list(rules_in_force(game, position).values())
    while True:
        if action := _any_of(rules.pop(int(rng.random() * len(rules))), position, player, rng):
            return action


def _any_of(rule: AnyActionRule, position: AnyPosition, player: str, rng: Random) -> Action | None:
    """Checks only as many candidates as it takes to find a legal one."""
    tried = list(islice(rule.offered(position, player), MOST_CONSIDERED))
    while tried:
        try:
            action: Action = rule.checked(position, tried.pop(int(rng.random() * len(tried))))
        except Illegal:
            continue
        return action
    return None
