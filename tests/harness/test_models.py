"""Every game's models keep to the wire format, and load the same by either path."""

import re
from random import Random

import msgspec
import pytest
from msgspec import inspect

from tabletop_referee.registry import GAMES
from tabletop_schemas.bridge import field_for
from tabletop_schemas.exports import Entry
from tests.playing import as_data, playout

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

LUA_KEYWORDS = (
    "and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|return|then|true|until|while"
)
ODD_VALUES = (None, True, False, 0, 1, -1, 1.0, 1.5, 2**40, "", "1", "a1", "A1", "A1\n", "RED", [], {}, [[]], [None])


def types_in(models):
    def walk(info, place):
        yield place, info
        match info:
            case inspect.Metadata():
                yield from walk(info.type, place)
            case inspect.ListType():
                yield from walk(info.item_type, place)
            case inspect.UnionType():
                for member in info.types:
                    yield from walk(member, place)
            case inspect.StructType():
                for field in info.fields:
                    yield from walk(field.type, f"{info.cls.__name__}.{field.name}")

    for model in models:
        yield from walk(inspect.type_info(model), model.__name__)


def posted(game):
    return game.models.state, game.models.setup, *game.models.actions


def test_everything_that_can_be_posted_is_bounded(game):
    for place, info in types_in(posted(game)):
        if isinstance(info, inspect.IntType):
            assert info.ge is not None and info.le is not None, place
        if isinstance(info, inspect.StrType | inspect.ListType):
            assert info.max_length is not None, place


def test_fields_and_words_suit_every_client(game):
    for place, info in types_in((*posted(game), game.models.view, *game.models.events)):
        assert not isinstance(info, inspect.DictType | inspect.TupleType | inspect.FloatType | inspect.AnyType), place
        for field in getattr(info, "fields", ()):
            assert re.fullmatch(rf"(?!({LUA_KEYWORDS})$)[a-z][a-z0-9_]*", field.encode_name), place
            if isinstance(field.type, inspect.UnionType) and field.type.includes_none:
                assert field.default is None and info.cls.__struct_config__.omit_defaults, f"{field.name} can be null"


def large_records(game):
    """Each kind of record that has a fast path, with samples from real play."""
    models, (_, *steps) = game.models, playout(game, steps=40, skill=0.5)
    logged = {"kind": "action", "by": "host", "rules_version": 1, "time": "", "hash": "0" * 64}
    return {
        models.state: [step.position.state for step in steps],
        models.components: [game.boards.components(game.boards.names[0])] * 20,
        Entry: [
            logged | {"step": 1, "input": step.action, "rolls": step.rolls, "events": step.events} for step in steps
        ],
    }


def fast_path(model, data):
    """What msgspec makes of the data, or None where it hands it on to marshmallow."""
    try:
        return msgspec.convert(data, model, str_keys=True)
    except msgspec.ValidationError:
        return None


def test_the_fast_path_takes_all_that_the_service_sends(game):
    for model, samples in large_records(game).items():
        for sample in samples:
            assert fast_path(model, as_data(sample)) is not None, model


def test_the_fast_path_takes_nothing_that_marshmallow_reads_otherwise(game):
    rng = Random(1)
    for model, samples in large_records(game).items():
        taken = 0
        for sample in samples * 15:
            data = as_data(sample)
            spoil(data, rng)
            if (fast := fast_path(model, data)) is not None:
                assert msgspec.json.encode(fast) == msgspec.json.encode(field_for(model).schema.load(data))
                taken += 1
        assert taken > 10, model


def spoil(data, rng):
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if data[key] and isinstance(data[key], dict | list) and rng.random() < 0.8:
        spoil(data[key], rng)
    elif rng.random() < 0.2:
        del data[key]
    else:
        data[key] = rng.choice(ODD_VALUES)
