"""Being seen and unseen: vanishing, reveals, and who is told of a character's steps."""

from collections.abc import Callable, Iterable, Sequence

from tabletop_referee.toolkit import distances, listed
from tabletop_schemas.xenohunters.events import ActedUnseen, Displaced, Located, Met, Moved, Revealed, Vanished
from tabletop_schemas.xenohunters.state import Character

from ..layout import has_line
from ..position import Xenohunters, is_hidden, place_of, whereabouts, worded
from ..rules import Rule


def cover_for(game: Xenohunters, character: Character) -> Callable[[str], bool]:
    """A test of whether a character could vanish on a place."""
    layout, walkable = game.layout, game.walkable
    watchers = [place_of(enemy) for enemy in game.visible_enemies_of(character)]
    return lambda place: place in layout.station and not any(has_line(layout, walkable, at, place) for at in watchers)


def vanish(game: Xenohunters, character: Character, rule: Rule) -> None:
    at = place_of(character)
    character.status, character.last_seen, character.crowded = "hidden", [at], False
    text = f"{game.name(character)} slips out of sight {whereabouts(at)}."
    game.tell(Vanished(rule=rule, text=text, character=character.id, at=at))


def stance_of(game: Xenohunters, character: Character) -> str:
    """Where a character stands once it is visible. Only its own place and public facts decide."""
    at = place_of(character)
    if not is_hidden(character) or at in (free := game.free):
        return at
    layout, walkable = game.layout, game.walkable
    steps = distances([at], lambda square: (near for near in layout.beside[square] if near in walkable))
    return min(free.intersection(steps), key=lambda square: (steps[square], layout.order[square]), default=at)


def reveal(game: Xenohunters, characters: Iterable[Character], rule: Rule) -> None:
    for character in game.in_roster_order([each for each in characters if is_hidden(each)]):
        name, at, stance = game.name(character), place_of(character), stance_of(game, character)
        game.tell(Revealed(rule=rule, text=f"{name} is revealed {whereabouts(at)}.", character=character.id, at=at))
        character.crowded = stance not in game.free
        character.status, character.last_seen = "visible", []
        if stance != at:
            text = f"{name} gives way to {stance}."
            game.tell(
                Displaced(rule=Rule.HIDE_CONTESTED_REVEAL, text=text, character=character.id, from_=at, to=stance)
            )
            put(game, character, stance)


def announce(game: Xenohunters, character: Character, places: Iterable[str], rule: Rule) -> None:
    # Any other order could tell which of several is true.
    ordered = sorted(places, key=game.layout.order.__getitem__)
    character.last_seen = list(ordered)
    text = f"{game.name(character)} is at {listed(map(worded, ordered), 'or')}."
    game.tell(Located(rule=rule, text=text, character=character.id, places=ordered))


def act_unseen(game: Xenohunters, character: Character) -> None:
    text = f"{game.name(character)} spends an action unseen."
    game.tell(ActedUnseen(rule=Rule.HIDE_PRIVATE_GRID, text=text, character=character.id))


def travel(game: Xenohunters, character: Character, path: Sequence[str], rule: Rule, verb: str) -> None:
    """Take a character along a path, and tell those who can see it."""
    start = place_of(character)
    end = path[-1] if path else start
    if game.is_watched:
        name, seen_by = game.name(character), game.confidants(character) if is_hidden(character) else None
        text = (
            f"{name} {verb} from {worded(start)} to {worded(end)}." if path else f"{name} stays {whereabouts(start)}."
        )
        game.tell(
            Moved(rule=rule, text=text, seen_by=seen_by, character=character.id, from_=start, to=end, path=[*path])
        )
    character.at, character.crowded = end, character.crowded and end == start


def put(game: Xenohunters, character: Character, place: str) -> None:
    character.at, character.crowded = place, False
    meet_allies(game, character)


def meet_allies(game: Xenohunters, character: Character) -> None:
    """Tell a hunter that has just stopped somewhere, and the hunters already there, what they cannot see."""
    for ally in game.hunters if game.is_hunter(character) else ():
        if ally is not character and ally.at == character.at and (is_hidden(ally) or is_hidden(character)):
            game.tell(
                Met(
                    rule=Rule.GEAR_GIVE_IN_PASSING,
                    text=f"{game.name(character)} meets {game.name(ally)} {whereabouts(place_of(ally))}.",
                    seen_by=game.confidants(character, ally),
                    character=character.id,
                    target=ally.id,
                    at=place_of(ally),
                )
            )
