"""Who sees a roll that names no audience, in a game with secrets.

The step is run again with that roll falling otherwise. A seat to whom the two runs look the same, although their states
differ, is not meant to know the roll, and is not shown it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from random import Random

import msgspec

from tabletop_referee.engine.chance import Ask, Chance
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.refusals import BadGame
from tabletop_referee.engine.secrecy import events_for, view_for
from tabletop_referee.engine.table import Table
from tabletop_schemas.game import Event, Roll

Seat = str | None
Rerun = Callable[[Chance], Table]

_MOST_ALTERNATIVES = 5


class Replayed(Chance):
    """The results of an earlier run, with `changes` by their index. Where a card has gone, its stand-in is drawn."""

    def __init__(self, rolls: Sequence[Roll], changes: dict[int, str] | None = None) -> None:
        super().__init__()
        self._results = {index: roll.result for index, roll in enumerate(rolls)} | (changes or {})
        self.stand_ins = {face: rolls[index].result for index, face in (changes or {}).items()}
        self.asks: list[Ask] = []

    def number_for(self, ask: Ask) -> int:
        wanted = self._results.get(len(self.asks), "")
        self.asks.append(ask)
        face = wanted if wanted in ask.faces else self.stand_ins.get(wanted)
        return ask.faces.index(face) + 1 if face in ask.faces else Random(len(self.asks)).randint(1, len(ask.faces))


def settle(game: Game, position: Table, events: Sequence[Event], rolls: Sequence[Roll], rerun: Rerun) -> None:
    """Give `seen_by` to each of a step's rolls that has none, and that some seat must not know."""
    if all(roll.seen_by is not None for roll in rolls):
        return
    rerun(same := Replayed(rolls))
    seats: list[Seat] = [None, *position.state.players]
    looks = {seat: (view_for(game, position, seat), events_for(events, seat)) for seat in seats}
    for index, (roll, ask) in enumerate(zip(rolls, same.asks, strict=False)):
        if roll.seen_by is not None:
            continue
        # A card that the step goes on to draw would change two draws, and show the first to whoever gets the second.
        drawn_later = {later.result for later in rolls[index + 1 :] if later.kind == "card"}
        others = [face for face in dict.fromkeys(ask.faces) if face != roll.result and face not in drawn_later]
        audience = seats
        if not others and ask.kind == "card":
            audience = [seat for seat in seats if _names(looks[seat], roll.result)]
        for face in _spread(others):
            other = rerun(Replayed(rolls, {index: face}))
            if other.state != position.state:
                seen = {seat: (view_for(game, other, seat), events_for(other.events, seat)) for seat in audience}
                audience = [seat for seat in audience if seen[seat] != looks[seat]]
            if not audience:
                break
        if None not in audience:
            roll.seen_by = [seat for seat in audience if seat is not None]


def require_hiding_place(game: Game, players: Sequence[str], rolls: Sequence[Roll]) -> None:
    """Refuse a secret roll in a game whose state everyone sees, before any seat is shown that state."""
    for roll in rolls:
        if roll.seen_by is not None and not set(players) <= set(roll.seen_by):
            raise BadGame(
                f'The roll "{roll.purpose}" is secret, but {game.name} hides nothing, so every seat would see what '
                f"comes of it. In {game.state.__name__}, declare the field that keeps it `Private[...]`, with a value "
                "for each player, or `Hidden[...]`."
            )


def require_hidden(game: Game, opening: Table, rolls: Sequence[Roll], rerun: Rerun) -> None:
    """Refuse a set-up that puts a secret roll where everyone can read it."""
    rerun(same := Replayed(rolls))
    public = view_for(game, opening, None)
    secret = [(roll.rule, index) for index, roll in enumerate(rolls) if roll.seen_by is not None]
    # The first and the last roll of each rule stand for the rest.
    for index in sorted({*dict(secret).values(), *dict(reversed(secret)).values()}):
        roll = rolls[index]
        showing = set(public.__struct_fields__)
        turned_up = [each.result for each in rolls if each.kind == "card" and each.seen_by is None]
        others = _spread(
            [face for face in dict.fromkeys(same.asks[index].faces) if face not in (roll.result, *turned_up)]
        )
        for face in others:
            view = view_for(game, rerun(Replayed(rolls, {index: face})), None)
            showing = {name for name in showing if getattr(view, name) != getattr(public, name)}
        for name in sorted(showing) if others else ():
            if {roll.result, *others} & set(map(str, leaves(getattr(public, name)))):
                advice = "Declare that field `Private[...]` or `Hidden[...]`, or leave it out of the game's own view."
                raise BadGame(f'The roll "{roll.purpose}" is secret, but `{name}` gives it away. {advice}')


def leaves(value: object) -> Iterator[object]:
    """The texts, numbers and flags in a model, a list or a dict."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from leaves(part)
    else:
        yield value


def _names(value: object, face: str) -> bool:
    return any(re.search(rf"\b{re.escape(face)}\b", str(leaf)) for leaf in leaves(value))


def _spread(faces: list[str]) -> list[str]:
    return faces[:: len(faces) // (_MOST_ALTERNATIVES + 1) + 1]
