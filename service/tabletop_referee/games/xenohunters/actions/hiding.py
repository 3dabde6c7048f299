"""Being seen and unseen: vanishing, reveals, and who is told of a character's steps."""

from collections.abc import Callable, Iterable, Sequence

from tabletop_referee.toolkit import distances
from tabletop_schemas.xenohunters.events import ActedUnseen, Displaced, Located, Met, Moved, Revealed, Vanished
from tabletop_schemas.xenohunters.state import Character

from ..position import Xenohunters, is_hidden, place_of
from ..rules import Rule


def cover_for(table: Xenohunters, character: Character) -> Callable[[str], bool]:
    """A test of whether a character could vanish on a place."""
    layout, walkable = table.layout, table.walkable
    watchers = [place_of(enemy) for enemy in table.visible_enemies_of(character)]
    return lambda place: place in layout.station and not any(layout.has_line(walkable, at, place) for at in watchers)


def vanish(table: Xenohunters, character: Character, rule: Rule) -> None:
    at = place_of(character)
    character.status, character.last_seen, character.crowded = "hidden", [at], False
    table.tell(Vanished(rule=rule, character=character.id, at=at))


def stance_of(table: Xenohunters, character: Character) -> str:
    """Where a character stands once it is visible. Only its own place and public facts decide."""
    at = place_of(character)
    if not is_hidden(character) or at in (free := table.free):
        return at
    layout, walkable = table.layout, table.walkable
    steps = distances([at], lambda square: (near for near in layout.beside[square] if near in walkable))
    return min(free.intersection(steps), key=lambda square: (steps[square], layout.order[square]), default=at)


def reveal(table: Xenohunters, characters: Iterable[Character], rule: Rule) -> None:
    for character in table.in_roster_order([each for each in characters if is_hidden(each)]):
        at, stance = place_of(character), stance_of(table, character)
        table.tell(Revealed(rule=rule, character=character.id, at=at))
        character.crowded = stance not in table.free
        character.status, character.last_seen = "visible", []
        if stance != at:
            table.tell(Displaced(rule=Rule.HIDE_CONTESTED_REVEAL, character=character.id, from_=at, to=stance))
            put(table, character, stance)


def announce(table: Xenohunters, character: Character, places: Iterable[str], rule: Rule) -> None:
    # Any other order could tell which of several is true.
    ordered = sorted(places, key=table.layout.order.__getitem__)
    character.last_seen = list(ordered)
    table.tell(Located(rule=rule, character=character.id, places=ordered))


def act_unseen(table: Xenohunters, character: Character) -> None:
    table.tell(ActedUnseen(rule=Rule.HIDE_PRIVATE_GRID, character=character.id))


def travel(table: Xenohunters, character: Character, path: Sequence[str], rule: Rule) -> None:
    """Take a character along a path, and tell those who can see it."""
    start = place_of(character)
    end = path[-1] if path else start
    seen_by = table.confidants(character) if is_hidden(character) else None
    table.tell(Moved(rule=rule, seen_by=seen_by, character=character.id, from_=start, to=end, path=[*path]))
    character.at, character.crowded = end, character.crowded and end == start


def put(table: Xenohunters, character: Character, place: str) -> None:
    character.at, character.crowded = place, False
    meet_allies(table, character)


def meet_allies(table: Xenohunters, character: Character) -> None:
    """Tell a hunter that has just stopped somewhere, and the hunters already there, what they cannot see."""
    for ally in table.hunters if table.is_hunter(character) else ():
        if ally is not character and ally.at == character.at and (is_hidden(ally) or is_hidden(character)):
            met = Met(rule=Rule.GEAR_GIVE_IN_PASSING, character=character.id, target=ally.id, at=place_of(ally))
            table.tell(met, seen_by=table.confidants(character, ally))
