"""Schemas for games that are declared anywhere, with plain annotations."""

from enum import Enum
from typing import Literal

import msgspec
import pytest
from jsonschema import Draft202012Validator

from tabletop_schemas.base import Model
from tabletop_schemas.game import Action, BaseComponents, BaseOptions, BaseState, Event, Models
from tabletop_schemas.json_schema import Definitions
from tabletop_schemas.replies import Result
from tabletop_schemas.requests import NewRequest
from tabletop_schemas.schema_names import GameNames


class Suit(Enum):
    CUPS = "cups"
    COINS = "coins"


class Concede(Action):
    pass


class Told(Event):
    pass


class NoSetup(Model):
    pass


def models_of_a_game(*shared_actions):
    class Result(Model):
        points: int
        """What the hand scored."""

    class Table(BaseState):
        last: Result

    class Bid(Action):
        count: int

    shared = {"options": BaseOptions, "components": BaseComponents, "setup": NoSetup, "events": (Told,)}
    return Models(state=Table, view=Table, actions=(Bid, *shared_actions), **shared)


def schemas_of(**games):
    definitions = Definitions("")
    for name, models in games.items():
        names = GameNames(name.replace("_", "-"), models)
        definitions.of_request(NewRequest[models.options, models.components, models.setup], names)
        definitions.of_reply(Result[models.state, models.view, models.action, models.event], names)
    return definitions.named


def test_two_games_may_share_models_and_the_names_of_their_own():
    named = schemas_of(pig=models_of_a_game(Concede), liars_dice=models_of_a_game(Concede))
    for game in ("Pig", "LiarsDice"):
        assert {game + name for name in ("NewRequest", "Options", "Components", "Setup", "State", "Event")} < set(named)
        mapping = named[f"{game}Action"]["discriminator"]["mapping"]
        assert mapping == {"bid": f"{game}BidAction", "concede": f"{game}ConcedeAction"}
        assert named[f"{game}Result"]["properties"]["rolls"]["items"] == {"$ref": "Roll"}


def test_a_class_named_as_one_of_ours_gets_a_number_and_keeps_its_descriptions():
    named = schemas_of(pig=models_of_a_game())
    assert named["PigState"]["properties"]["last"] == {"$ref": "PigResult2"}
    assert named["PigResult2"]["properties"]["points"]["description"] == "What the hand scored."


def test_a_single_action_is_still_a_union():
    named = schemas_of(pig=models_of_a_game())
    assert named["PigResult"]["properties"]["actions"]["items"] == {"$ref": "PigAction"}
    assert named["PigAction"]["oneOf"] == [{"$ref": "PigBidAction"}]


@pytest.mark.parametrize(
    ("annotation", "good", "bad"),
    [
        (int, -5, 0.5),
        (float, 0.5, "0.5"),
        (str, "", 1),
        (str | None, None, 1),
        (list[list[str | None]], [["x", None]], [[1]]),
        (dict[str, int], {"ann": 1}, {"ann": "1"}),
        (dict[int, str], {6: "ann"}, {"six": "ann"}),
        (tuple[int, str], (1, "a"), ["a", 1]),
        (tuple[int, int], (1, 2), [1, 2, 3]),
        (tuple[int, ...], (1, 2, 3), ["1"]),
        (set[int], {1}, ["1"]),
        (Literal["x", 0, None], 0, "o"),
        (Suit, Suit.CUPS, "swords"),
    ],
)
def test_a_plain_annotation_s_schema_takes_what_is_sent_and_no_more(annotation, good, bad):
    class Plain(Model):
        value: annotation

    definitions = Definitions("#/$defs/")
    validator = Draft202012Validator(definitions.of_request(Plain) | {"$defs": definitions.named})
    assert validator.is_valid(msgspec.json.decode(msgspec.json.encode(Plain(value=good))))
    assert not validator.is_valid({"value": bad})
