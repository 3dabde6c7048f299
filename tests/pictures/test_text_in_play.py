"""The text over whole games: it is short, its signs keep their meaning, and it follows every change of the view."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from msgspec import Struct, structs

from tabletop_referee import load_game
from tabletop_referee.drawing.text import written
from tabletop_referee.engine.referee import DEFAULT_PLAYERS
from tabletop_referee.engine.secrecy import sight_for
from tests.kit.examples import CONNECT_FOUR, HEARTS, LIARS_DICE, PIG
from tests.playing import playout

pytestmark = pytest.mark.slow

TABLES = {
    "candyland": {"board": "1984", "options": {"units_per_player": 2}},
    "chopper": {"board": "large"},
    "hamsters": {},
    "hirogen": {},
    "xenohunters": {"board": "last-stand"},
    **{path: {} for path in (CONNECT_FOUR, HEARTS, LIARS_DICE, PIG)},
}
UNTOLD = {
    "step": "It counts requests.",
    "turn": "The status tells it, from `to_act`.",
    "outcome": "The status tells it, from `winners`.",
    "moved_from": "It only words a refusal.",
    "hamsters.cooldown_after": "It only words a refusal.",
    "hamsters.acceleration": "It is told as how far the hamster may turn, which can be the same for two.",
    "gifts": "It only bars a gift from being repeated, which the actions show.",
}


def changes(new, old, path=()):
    """The newer value with one field put back as it was, for each field that differs."""
    if new == old or (getattr(new, "status", None) == getattr(old, "status", "") == "dead"):
        return
    if isinstance(new, Struct) and type(new) is type(old) and getattr(new, "status", 0) == getattr(old, "status", 0):
        for name in new.__struct_fields__:
            for field, value in changes(getattr(new, name), getattr(old, name), (*path, name)):
                yield field, structs.replace(new, **{name: value})
    elif isinstance(new, list) and isinstance(old, list) and len(new) == len(old) and isinstance(new[0], Struct):
        for index, pair in enumerate(zip(new, old, strict=True)):
            for field, value in changes(*pair, path):
                yield field, [*new[:index], value, *new[index + 1 :]]
    else:
        yield ".".join(path), old


def signs(text):
    key = re.search(r"^Key: (.*)\.$", text, re.MULTILINE)
    terrain = [entry.split(" ", 1) for entry in key[1].split("; ")] if key else []
    return terrain + re.findall(r"^(\S+) = (.+?)(?: \[| on | \()", text, re.MULTILINE)


@pytest.mark.parametrize("name", TABLES, ids=lambda name: getattr(name, "stem", name))
def test_a_whole_game_at_a_full_table(name):
    game, meanings, tried = load_game(name), {}, Counter()
    players = list(DEFAULT_PLAYERS[: game.players[-1]])
    untold = {*UNTOLD, *["round"] * (name == HEARTS)}  # Hearts counts tricks instead.
    steps = playout(game, {"players": players} | TABLES[name], seed="text", skill=0.8)
    for number, (before, after) in enumerate(pairwise(step.position for step in steps)):
        player = before.to_act[0] if number % 3 else players[number % len(players)]
        sight = sight_for(game, after, player)
        text = written(game, sight)
        assert len(text) < 4000
        assert all(meanings.setdefault(sign, meaning) == meaning for sign, meaning in signs(text))
        for field, view in changes(sight.view, sight_for(game, before, player).view):
            if field not in untold and tried[field] < 10 and not after.finished:
                tried[field] += 1
                assert written(game, replace(sight, view=view)) != text, field
    assert after.finished and tried
