"""Who can hatch from an egg together, and where each of them goes."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from tabletop_referee import Illegal
from tabletop_referee.toolkit import counted, listed
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.state import MAX_BROOD, Character, Hatchling

from ..board import ALIEN
from ..position import Xenohunters, is_alive, whereabouts, worded
from ..rules import Rule
from .control import require_character


def head_of(brood: Sequence[Hatchling]) -> Hatchling:
    """The one that takes the egg's own square."""
    return next((hatchling for hatchling in brood if hatchling.id == ALIEN), brood[0])


def room_around(table: Xenohunters, egg: str) -> list[str]:
    """A place for each hatchling after the first."""
    if egg == DUCTS:
        return [DUCTS] * (MAX_BROOD - 1)
    free = table.free
    return [square for square in table.layout.beside[egg] if square in free]


def check_brood(table: Xenohunters, egg: str, names: Sequence[str]) -> list[Character]:
    if not table.state.eggs:
        raise Illegal(Rule.HATCH_NEEDS_EGG, "There is no egg in play to hatch from.")
    if egg not in table.state.eggs:
        eggs = listed(map(worded, dict.fromkeys(table.state.eggs)))
        raise Illegal(Rule.HATCH_NEEDS_EGG, f"There is no egg {whereabouts(egg)}: only at {eggs}.")
    members = [require_character(table, name, Rule.HATCH_BROOD) for name in names]
    for member in members:
        name = table.name(member)
        if table.is_hunter(member) or is_alive(member):
            rule = Rule.HATCH_ALIEN if member.id == ALIEN else Rule.HATCH_SPAWN
            raise Illegal(rule, f"{name} cannot hatch: only a Xeno that is out of play can.")
        if not member.actions:
            raise Illegal(Rule.HATCH_TIMING, f"{name} cannot hatch until the Xenos' next phase.")
        if member.player in table.state.done:
            raise Illegal(Rule.TURN_DONE, f"{name} cannot hatch: {member.player} has declared this phase done.")
        if names.count(member.id) > 1:
            raise Illegal(Rule.HATCH_BROOD, f"{name} is in the brood twice.")
    if len(members) > (room := len(room_around(table, egg)) + 1):
        raise Illegal(
            Rule.HATCH_BROOD, f"The egg {whereabouts(egg)} has room for a brood of {room}, not {len(members)}."
        )
    return members


def check_squares(
    table: Xenohunters, egg: str, brood: Sequence[Hatchling], player: str, squares: list[str]
) -> list[str]:
    """The squares for a seat's part of a brood: those that it chose, or the first that are left."""
    left, wanted = squares_left(table, egg, brood), len(_followers(table, brood, player))
    if not squares:
        return left[:wanted]
    if len(squares) != wanted:
        detail = f"{player} has {counted(wanted, 'hatchling')} to place next to the egg, not {len(squares)}."
        raise Illegal(Rule.HATCH_BROOD, detail)
    for square in squares:
        if square not in left:
            raise Illegal(Rule.HATCH_BROOD, f"{square} is not a free square next to the egg {whereabouts(egg)}.")
        left.remove(square)
    return squares


def square_choices(table: Xenohunters, egg: str, brood: Sequence[Hatchling], player: str) -> Iterator[list[str]]:
    """A seat's Spawn are all alike, so the order of their squares makes no difference."""
    choices = combinations(squares_left(table, egg, brood), len(_followers(table, brood, player)))
    return map(list, dict.fromkeys(choices))


def assign_squares(table: Xenohunters, egg: str, brood: Sequence[Hatchling], player: str, squares: list[str]) -> None:
    for hatchling, square in zip(_followers(table, brood, player), squares, strict=True):
        hatchling.at = square
    if table.character((head := head_of(brood)).id).player == player:
        head.at = egg


def squares_left(table: Xenohunters, egg: str, brood: Sequence[Hatchling]) -> list[str]:
    left, head = room_around(table, egg), head_of(brood)
    for hatchling in brood:
        if hatchling.at and hatchling is not head:
            if hatchling.at not in left:
                raise Illegal(Rule.HATCH_BROOD, f"{hatchling.at} is not a free square next to the egg.")
            left.remove(hatchling.at)
    return left


def _followers(table: Xenohunters, brood: Sequence[Hatchling], player: str) -> list[Hatchling]:
    head = head_of(brood)
    return [each for each in brood if each is not head and table.character(each.id).player == player]
