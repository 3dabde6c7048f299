"""The sheets and trays of a game that brings none, made from the fields of its view."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any, Literal, get_args, get_origin, get_type_hints

from msgspec import Struct

from tabletop_referee.drawing.lettering import centred
from tabletop_referee.drawing.palette import ink_on, seat_colours
from tabletop_referee.drawing.parts import counter
from tabletop_referee.engine.prose import counted, sentence, spaced
from tabletop_referee.engine.sight import Sight
from tabletop_referee.scene import Piece, Scene, Sheet, Tray
from tabletop_schemas.cards import SUIT_SIGNS, Card
from tabletop_schemas.game import BaseState
from tabletop_schemas.table import Outcome, Question, State

# A view may hold anything, so each of these keeps the scene to a size that can be read.
_TRAYS = 32
_ITEMS = 40
_CARDS = 108
_FACTS = 16
_DEPTH = 4

_SHOWN_ELSEWHERE = {*BaseState.__struct_fields__, *State.__struct_fields__}
_ONE_DIE = {"die", "roll", "rolled"}
_DICE = {"dice", "rolls", "faces", "cup", "cups"}
_ONE_CARD = {"card", "upcard"}
_PILES = {"cards", "hand", "hands", "deck", "decks", "pile", "piles", "stock", "discard", "discards", "trick"}
_COUNTED = {"cup", "cups", "hand", "hands", "deck", "decks", "pile", "piles", "discard", "discards"}
"""A number in such a field says how many are in it."""
_HANDS = {"hand", "hands"}
_PLAYED = {"trick", "played"}
"""Keyed by player, such a field is on the table and in nobody's hand."""
_SUIT_ORDER = ("clubs", "diamonds", "spades", "hearts")
_SUIT_INITIALS = {sign: suit[0].upper() for suit, sign in SUIT_SIGNS.items()}
_CARD_CODE = re.compile(r"(10|[2-9TJQKA])([CDHScdhs♣♦♥♠])")


def furnished(scene: Scene, sight: Sight[Any, Any], state: type[BaseState]) -> Scene:
    """A field that is keyed by player, or lists things that each have a `player`, goes on the players' sheets."""
    players, hidden = sight.view.players, {*_SHOWN_ELSEWHERE, *scene.covers}
    owned: dict[str, list[tuple[str, object]]] = {player: [] for player in players}
    trays, piles = [], _piles_in(state)
    for name, value in _fields(sight.view).items():
        if name in hidden or _is_empty(value):
            continue
        if pieces := _cards_or_dice(name, value, piles):
            trays.append(Tray(_heading(name), pieces))
        elif shares := _shares(name, value, players):
            for player, fact in shares:
                owned[player].append(fact)
        else:
            trays.append(Tray(_heading(name), list(_notes(value))))
    spare = [piece for piece in scene.pieces if piece.on is None]
    if supply := [piece for piece in spare if piece.player not in players]:
        trays.append(Tray("Supply", supply))
    sheets, hands = [], []
    for player, colour in seat_colours(players).items():
        lines, held = [], [piece for piece in spare if piece.player == player]
        for name, value in owned[player][:_FACTS]:
            pieces = [replace(each, player=player, holder=player) for each in _cards_or_dice(name, value, piles)]
            is_hand = name in _HANDS and isinstance(value, list)
            if pieces and pieces[0].kind == "card" and (is_hand or len(pieces) > 3):
                hands.append(Tray(f"{player}'s {spaced(for_one(name))}", pieces))
            elif pieces:
                held += pieces
            elif not _is_empty(value) and not (value == 0 and _is_counted(name, piles)):
                lines.append(f"{_heading(for_one(name))}: {_worded(value)}")
        sheets.append(_sheet(sight, player, colour, lines, held))
    on_board = [piece for piece in scene.pieces if piece.on is not None]
    remarks = [*_interrupted_turn(sight.view), *scene.remarks]
    return replace(scene, pieces=on_board, sheets=sheets, trays=[*hands, *trays[:_TRAYS]], remarks=remarks)


def _interrupted_turn(view: BaseState) -> Iterator[str]:
    """While others are asked for a decision, the status does not say whose turn it is."""
    asked, turn = getattr(view, "asked", None), getattr(view, "turn", None)
    if isinstance(asked, Question) and turn not in asked.players:
        yield f"It is {turn}'s turn."


def _sheet(sight: Sight[Any, Any], player: str, colour: str, lines: list[str], pieces: list[Piece]) -> Sheet:
    seat, resigned = sight.view.players.index(player) + 1, player in sight.view.resigned
    out = player in _members(getattr(sight.view, "out", None))
    return Sheet(
        emblem=(counter(colour, 19), centred(seat, 0, 0, 19, ink_on(colour))),
        title=player,
        subtitle="Resigned" if resigned else "Out" if out else "",
        lines=[*_result(sight.view, player), *lines],
        pieces=pieces,
        flag="winner" if player in sight.winners else "to act" if player in sight.to_act else "",
        out=resigned or out,
    )


def _result(view: BaseState, player: str) -> Iterator[str]:
    outcome = getattr(view, "outcome", None)
    for standing in outcome.standings if isinstance(outcome, Outcome) else ():
        if standing.player == player:
            yield f"Place {standing.place}" + ("" if standing.score is None else f", score {standing.score}")


def for_one(name: str) -> str:
    """What to call one player's part of a field: `hand` for `hands`."""
    return name.removesuffix("s") if name.rpartition("_")[2] in {*_COUNTED, "scores"} else name


def _heading(name: str) -> str:
    return sentence(spaced(name))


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


@cache
def _piles_in(state: type[BaseState]) -> set[str]:
    """The fields that hold lists of cards or dice, which a view may give as counts."""
    hints = {name: list(_types_in(hint)) for name, hint in get_type_hints(state).items()}
    return {name for name, types in hints.items() if list in types and (Card in types or name in _PILES | _DICE)}


def _types_in(hint: object) -> Iterator[object]:
    yield get_origin(hint) or hint
    for inner in get_args(hint):
        yield from _types_in(inner)


def _is_counted(name: str, piles: Set[str]) -> bool:
    return name in piles or name.rpartition("_")[2] in _COUNTED


def _cards_or_dice(name: str, value: object, piles: Set[str]) -> list[Piece]:
    """A field's cards or dice, known by their type or by the field's name. Empty if it holds anything else."""
    words = set(name.split("_"))
    last = name.rpartition("_")[2]
    if type(value) is int and _is_counted(name, piles):
        return [_face_down("die" if last in _DICE else "card", name, value)] if value > 0 else []
    if last in _PLAYED and isinstance(value, Mapping):
        value = [{"player": player, "card": card} for player, card in value.items()]
    members = _members(value)[:_CARDS]
    if last in _HANDS and all(isinstance(each, Card) for each in members):
        members.sort(key=lambda card: (_SUIT_ORDER.index(card.suit), card.rank))
    if (members and words & _DICE) or last in _ONE_DIE:
        faces = members or [value]
        if all(type(face) is int and face > 0 for face in faces):
            return [Piece(face, kind="die", label=str(face), pile=name) for face in faces]
    named = bool(members and words & _PILES) or last in _ONE_CARD
    cards = [_card(name, each, named) for each in members or [value]]
    return [card for card in cards if card] if all(cards) else []


def _face_down(kind: Literal["card", "die"], pile: str, count: int) -> Piece:
    label = f"{counted(count, 'card')}, face down" if kind == "card" else f"{counted(count, 'die', 'dice')}, unseen"
    return Piece("unseen", kind=kind, label=label, face_down=count, pile=pile)


def _card(pile: str, value: object, is_card: bool, player: str | None = None) -> Piece | None:
    """A card alone, or with the `player` who played it."""
    fields = _fields(value)
    if len(fields) == 2 and isinstance(player := fields.pop("player", None), str):
        ((name, card),) = fields.items()
        return _card(pile, card, name in _ONE_CARD, player)
    code = _CARD_CODE.fullmatch(value) if isinstance(value, str) else None
    if code and (is_card or isinstance(value, Card)):
        card = Card(code[1].replace("T", "10") + _SUIT_INITIALS.get(code[2], code[2].upper()))
        return Piece(code[0], kind="card", label=card.label, sign=card, pile=pile, player=player)
    if is_card and isinstance(value, str | int) and not isinstance(value, bool):
        label = str(value) if isinstance(value, int) else _heading(value)
        return Piece(value, kind="card", label=label, pile=pile, player=player)
    return _face_down("card", pile, 1) if is_card and value is None else None


def _has_own_words(value: object) -> bool:
    return isinstance(value, Struct) and type(value).__str__ is not object.__str__


def _worded(value: object, depth: int = 0) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if _has_own_words(value):
        return str(value)
    if fields := _fields(value):
        parts = (f"{spaced(name)} {_worded(each, depth + 1)}" for name, each in fields.items() if not _is_empty(each))
    elif members := _members(value):
        parts = (_worded(each, depth + 1) for each in members)
    else:
        return "\N{EN DASH}" if _is_empty(value) else value.label if isinstance(value, Card) else str(value)
    words = ", ".join(islice(parts, _CARDS)) if depth < _DEPTH else "\N{HORIZONTAL ELLIPSIS}"
    return f"({words})" if depth else words


def _notes(value: object) -> Iterator[Piece]:
    fields = {} if _has_own_words(value) else _fields(value)
    said = [f"{spaced(name)} {_worded(each, 1)}" for name, each in fields.items() if not _is_empty(each)]
    said = said or [_worded(each) for each in _members(value)[: _ITEMS + 1]] or [_worded(value)]
    for words in [*said[:_ITEMS], *["and more"] * (len(said) > _ITEMS)]:
        yield Piece("", kind="note", label=words)
