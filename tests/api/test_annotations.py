"""A game may declare its models with plain annotations. Each loads, and words what does not fit."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, IntEnum
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import pytest
from msgspec import Meta

from tabletop_schemas.base import Model
from tabletop_schemas.bridge import UnsupportedAnnotation, field_for, load
from tabletop_schemas.faults import Invalid
from tabletop_schemas.game import Action, Resign


class Suit(Enum):
    HEARTS = "hearts"
    SPADES = "spades"


class Rank(IntEnum):
    ACE = 1
    TWO = 2


class Card(Model):
    suit: Suit
    face_up: bool = False


class Point(NamedTuple):
    x: int
    y: int


class Take(Action):
    count: int


class Loose(msgspec.Struct):
    count: int


class Even(Model):
    count: int

    def __post_init__(self):
        if self.count % 2:
            raise ValueError("The count must be even.")


def holder(annotation, default=msgspec.NODEFAULT, fast=False):
    class Holder(Model):
        loads_fast = fast
        value: annotation = default

    return Holder


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize(
    ("annotation", "posted", "expected"),
    [
        (int, -3, -3),
        (int, 2**63, 2**63),
        (int, 3.0, 3),
        (str, "", ""),
        (bool, False, False),
        (float, 0.25, 0.25),
        (float, 2, 2.0),
        (list[int], {}, []),
        (list[list[int]], [[1], [], [2, 3]], [[1], [], [2, 3]]),
        (list[str | None], ["x", None], ["x", None]),
        (dict[str, int], {"ann": 1}, {"ann": 1}),
        (dict[str, int], [], {}),
        (dict[str, int | None], {"ann": None}, {"ann": None}),
        (dict[int, str], {"-1": "a", "7": "b"}, {-1: "a", 7: "b"}),
        (dict[Suit, list[Rank]], {"hearts": [1]}, {Suit.HEARTS: [Rank.ACE]}),
        (dict[Rank, bool], {"2": True}, {Rank.TWO: True}),
        (dict[str, Any], {"a": [None]}, {"a": [None]}),
        (tuple[int, str], [1, "a"], (1, "a")),
        (tuple[int, ...], [1, 2], (1, 2)),
        (Point, [1, 2], Point(1, 2)),
        (Literal["X", "O", ""], "x", "X"),
        (Literal["k", "K"], "K", "K"),
        (Literal["k", "K"], "k", "k"),
        (Literal[1, 2], 2, 2),
        (list[Literal["X", None]], [None, "X"], [None, "X"]),
        (Suit, "Hearts", Suit.HEARTS),
        (Rank, 1, Rank.ACE),
        (int | None, None, None),
        (int | Literal["pass"], "pass", "pass"),
        (int | str, 3.0, 3),
        (int | float, 3.0, 3.0),
        (int | list[int], [3], [3]),
        (Loose, {"count": 1, "size": 2}, Loose(count=1)),
        (Card | int, {"suit": "spades"}, Card(suit=Suit.SPADES)),
        (list[Card], [{"suit": "spades", "face_up": True}], [Card(suit=Suit.SPADES, face_up=True)]),
        (Take, {"type": "take", "player": "ann", "count": 2}, Take(player="ann", count=2)),
    ],
)
def test_a_plain_annotation_loads(annotation, posted, expected, fast):
    assert repr(load(holder(annotation, fast=fast), {"value": posted}).value) == repr(expected)


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize(
    ("annotation", "posted", "fault"),
    [
        (int, "3", '/value: Expected a whole number, not "3".'),
        (int, 1e300, "/value: Expected a whole number, not 1e+300."),
        (int, None, "/value: This field is required."),
        (Annotated[int, Meta(gt=0)], 0, "/value: Expected a number above 0, not 0."),
        (Annotated[int, Meta(le=9)], 10, "/value: Expected a number of at most 9, not 10."),
        (Annotated[int, Meta(multiple_of=5)], 7, "/value: Expected a multiple of 5, not 7."),
        (float, True, "/value: Expected a number, not true."),
        (list[list[int]], [[1], [2, None]], "/value/1/1: Expected a value, not null."),
        (dict[str, int], {"a/b": "x"}, '/value/a~1b: Expected a whole number, not "x".'),
        (dict[int, int], {"one": 1}, '/value/one: Expected a whole number, not "one".'),
        (dict[Suit, int], {"hearts": 1, "HEARTS": 2}, "/value/HEARTS: This key appears twice."),
        (tuple[int, int], [1], "/value: Expected a list of 2 items."),
        (Point, [1, []], "/value/1: Expected a whole number, not a list."),
        (Literal[0, 1], True, "/value: Expected 0 or 1, not true."),
        (Suit, "heart", '/value: "heart" is not known here. Did you mean "hearts"?'),
        (int | list[int], "a", '/value: Expected a whole number or a list, not "a".'),
        (Card, {"suit": "hearts", "faceup": True}, '/value/faceup: Unknown field "faceup". Did you mean "face_up"?'),
        (Even, {"count": 1}, "/value: The count must be even."),
        (Take | Resign, {"player": "ann"}, "/value/type: This field is required. The choices are take, resign."),
        (Take, {"type": "jump", "far": 1}, '/value/type: "jump" is not known here. The choices are take.'),
    ],
)
def test_a_misfit_is_named_with_its_place(annotation, posted, fault, fast):
    with pytest.raises(Invalid) as raised:
        load(holder(annotation, fast=fast), {"value": posted})
    assert str(raised.value) == fault


@pytest.mark.parametrize("fast", [False, True])
def test_none_survives_a_client_that_drops_nulls_and_a_default_that_is_not_none(fast):
    assert load(holder(int | None, fast=fast), {}).value is None
    assert load(holder(int | None, 3, fast=fast), {"value": None}).value is None
    assert load(holder(int | None, 3, fast=fast), {}).value == 3


def test_a_flood_of_faults_is_refused_at_its_start():
    with pytest.raises(Invalid) as raised:
        load(list[int], [0] * 150 + ["x"] * 100_000, max_faults=None)
    assert [fault.pointer for fault in raised.value.faults] == [f"/{index}" for index in range(150, 200)]


@dataclass
class Plain:
    count: int


class Tree(Model):
    branches: list["Tree"]


class Misspelt(Model):
    count: int
    cards: list["Crad"]  # noqa: F821


@pytest.mark.parametrize(
    ("annotation", "says"),
    [
        (set[int], "Holder.value: a set has no fixed order"),
        (list[date], "Holder.value: the wire format has no place for Date"),
        (bytes, "Holder.value: the wire format has no place for Bytes"),
        (complex, "Holder.value: the wire format has no place for complex"),
        (Plain, "Holder.value: declare Plain as a plain subclass of Model"),
        (dict[tuple[int, int], str], "Holder.value: the keys of a dict must be"),
        (Card | Even, "Holder.value: .*union"),
        (Tree, "Tree.branches: a model cannot hold itself"),
        (Misspelt, "Misspelt.cards: name 'Crad' is not defined"),
    ],
)
def test_an_unsupported_annotation_is_named_with_its_model_and_field(annotation, says):
    class Outer(Model):
        inner: list[holder(annotation)]

    with pytest.raises(UnsupportedAnnotation, match=f"^{says}"):
        field_for(Outer)
