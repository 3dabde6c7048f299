"""The picture of a game that brings none: a card for each player, and a row for each other field of the view."""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import islice
from typing import Any

from msgspec import Struct

from tabletop_referee.drawing.frame import Heading, framed, seats, victory
from tabletop_referee.drawing.lettering import centred, fitted, text, width_of
from tabletop_referee.drawing.palette import CHALK, INK, PAPER, WHITE, ink_on, seat_colours
from tabletop_referee.drawing.panels import Card, Item, Panel, cards, tray
from tabletop_referee.drawing.parts import counter, decoration
from tabletop_referee.drawing.svg import Art, Markup, circle, element, group, rect
from tabletop_referee.engine.game import Sight
from tabletop_referee.engine.prose import sentence, spaced
from tabletop_schemas.game import BaseState
from tabletop_schemas.table import Question, State

# A view may hold anything, so each of these keeps the picture to a size that can be read.
_ROWS = 24
_ITEMS = 40
_FACTS = 12
_DEPTH = 3

_SHOWN_ELSEWHERE = {*BaseState.__struct_fields__, *State.__struct_fields__} - {"round", "turn"}
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""The places, in a grid of three by three, of each face's pips."""


def picture(sight: Sight[Any, Any]) -> str:
    """Draws any view. A field that is keyed by player, or lists things that each have a `player`, goes on the cards."""
    players = sight.view.players
    fields = {name: value for name, value in _fields(sight.view).items() if name not in _SHOWN_ELSEWHERE}
    asked = getattr(sight.view, "asked", None)
    progress = f"Round {fields.pop('round')}" if isinstance(fields.get("round"), int) else ""
    owned: dict[str, list[tuple[str, object]]] = {player: [] for player in players}
    shared = []
    for name, value in fields.items():
        if shares := _shares(name, value, players):
            for player, fact in shares:
                owned[player].append(fact)
        elif not _is_empty(value) and not (name == "turn" and value in players):
            shared.append((name, value))
    roster = cards([_card(sight, player, colour, owned[player]) for player, colour in seat_colours(players).items()], 4)
    doing = spaced(asked.action) if isinstance(asked, Question) else "act"
    status = f"{seats(sight.to_act)} to {doing}" if sight.to_act else victory(sight.winners)
    panels = roster, *(_row(name, value) for name, value in shared[:_ROWS])
    return framed(Heading(sight.title, progress, status, sight.player), Art(sight.view.game, {}), panels)


def _fields(value: object) -> dict[str, Any]:
    if isinstance(value, Struct):
        return {name: getattr(value, name) for name in value.__struct_fields__}
    return {str(key): each for key, each in value.items()} if isinstance(value, Mapping) else {}


def _members(value: object) -> list[Any]:
    if isinstance(value, Set):
        return sorted(value, key=str)
    return list(value) if isinstance(value, list | tuple) else []


def _is_empty(value: object) -> bool:
    return value is None or (isinstance(value, str | list | tuple | Set | Mapping) and not value)


def _shares(name: str, value: object, players: Sequence[str]) -> list[tuple[str, tuple[str, object]]]:
    """Each player's part of a field, with what to call it. Empty if the field is not shared out."""
    if isinstance(value, Mapping) and all(key in players for key in value):
        return [(player, (name, each)) for player, each in value.items()]
    entries = [_fields(each) for each in _members(value)]
    owners = [entry.pop("player", None) for entry in entries]
    if not all(owner in players for owner in owners):
        return []
    if len(set(owners)) < len(owners):
        return [(owner, (name, entry)) for owner, entry in zip(owners, entries, strict=True)]
    return [(owner, fact) for owner, entry in zip(owners, entries, strict=True) for fact in entry.items()]


def _worded(value: object, depth: int = 0) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if fields := _fields(value):
        parts = (f"{spaced(name)} {_worded(each, depth + 1)}" for name, each in fields.items() if not _is_empty(each))
    elif members := _members(value):
        parts = (_worded(each, depth + 1) for each in members)
    else:
        return "\N{EN DASH}" if _is_empty(value) else str(value)
    words = ", ".join(islice(parts, _ITEMS)) if depth < _DEPTH else "\N{HORIZONTAL ELLIPSIS}"
    return f"({words})" if depth else words


def _dice(name: str, value: object) -> list[Item]:
    """The faces of a field that is named for dice and lists numbers from 1 to 6."""
    faces = _members(value)[:_ITEMS]
    named = {"dice", "die", "roll", "rolls", "faces", "cup", "cups"} & set(name.split("_"))
    return (
        [_die(face) for face in faces] if named and all(type(face) is int and face in _PIPS for face in faces) else []
    )


def _die(face: int) -> Item:
    pips = (circle(6 + 6 * (int(place) % 3), 6 * (int(place) // 3 - 1), 2.3, INK) for place in _PIPS[face])
    body = rect(0, -12, 24, 24, WHITE, rx=5, stroke=INK, stroke_width=1.2)
    return Item(group(element("title", f"A die that shows {face}"), body, pips), 24)


def _card(sight: Sight[Any, Any], player: str, colour: str, facts: Sequence[tuple[str, object]]) -> Card:
    lines, items = [], []
    for name, value in facts[:_FACTS]:
        if dice := _dice(name, value):
            items += dice
        elif not _is_empty(value):
            lines.append(f"{sentence(spaced(name))}: {fitted(_worded(value), 900, 15)}")
    seat, resigned = sight.view.players.index(player) + 1, player in sight.view.resigned
    out = player in _members(getattr(sight.view, "out", None))
    return Card(
        emblem=decoration(counter(colour, 19), centred(seat, 0, 0, 19, ink_on(colour))),
        title=player,
        subtitle="Resigned" if resigned else "Out" if out else "",
        lines=lines,
        items=items,
        flag="winner" if player in sight.winners else "to act" if player in sight.to_act else "",
        out=resigned or out,
    )


def _row(name: str, value: object) -> Panel:
    return tray(fitted(sentence(spaced(name)), 200, 15, True), _dice(name, value) or _chips(value))


def _chips(value: object) -> Iterator[Item]:
    said = [f"{spaced(name)} {_worded(each, 1)}" for name, each in _fields(value).items() if not _is_empty(each)]
    said = said or [_worded(each) for each in _members(value)[: _ITEMS + 1]] or [_worded(value)]
    for words in said[:_ITEMS]:
        yield _chip(words)
    if len(said) > _ITEMS:
        yield Item(text("and more", 0, 0, 15, CHALK), width_of("and more", 15))


def _chip(words: str) -> Item:
    shown = fitted(words, 500, 16, True)
    width = width_of(shown, 16, True) + 20
    face: Markup = rect(0, -14, width, 28, PAPER, rx=8)
    return Item(group(element("title", words), face, centred(shown, width / 2, 0, 16, INK)), width)
