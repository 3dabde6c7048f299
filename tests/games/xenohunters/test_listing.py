"""On positions from real play, the actions listed are exactly those that the checks accept."""

from itertools import islice

import pytest

from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.games.xenohunters.game import GAME
from tabletop_schemas.xenohunters.actions import (
    Bite,
    Claw,
    Lay,
    Scuttle,
    Sense,
    Shove,
    Sneak,
    Sprint,
    Strike,
    Use,
    Vent,
)
from tests.games.xenohunters.scenes import DEAD, hidden, position_of, scene, visible
from tests.playing import as_data, is_legal, playout


def attempts(position, character):
    """Every action of a character that is aimed at one place or one other character."""
    who = {"player": character.player, "character": character.id}
    for place in position.layout.order:
        yield from (model(**who, to=place) for model in (Sneak, Sprint, Scuttle, Vent))
        yield from (model(**who, at=place) for model in (Strike, Claw, Bite, Lay))
        yield from (Use(**who, card=card, at=place) for card in dict.fromkeys(character.hand))
    for other in position.state.characters:
        yield from (model(**who, target=other.id) for model in (Shove, Sense))


def assert_listing_is_exact(position):
    for player in position.to_act:
        listed = list(LegalActions(GAME, position, player))
        assert all(is_legal(GAME, position, action) for action in listed)
        # An attack on a seal's square can only be an attack on the seal, and is listed as one.
        known = {repr(action).replace("target='seal'", "target=None") for action in listed}
        for character in position.state.characters:
            if character.player == player and character.at and character.actions:
                accepted = (action for action in attempts(position, character) if is_legal(GAME, position, action))
                assert [action for action in accepted if repr(action) not in known] == []


@pytest.mark.parametrize(("rules_version", "round_"), [(1, 1), (2, 1), (2, 2)])
def test_every_card_is_listed_wherever_it_can_be_used(rules_version, round_):
    hands = {
        "warlord": hidden("B4", "pulse-rifle", "shotgun", "frag-grenade", "bomb", "cutting-torch"),
        "ironclad": hidden("DUCTS", "hydraulic-seal", "teleporter", "bomb", "railgun", "hacking-tool", "detonator"),
        "armature": visible("A7", "hydraulic-seal", "teleporter", "medkit", "search-ai"),
        "caduceus": hidden("K6", "medical-jelly", "metabolic-suppressor", "adrenaline", "motion-tracker"),
    }
    board = {"seals": [{"id": "B5", "damage": 0}], "eggs": ["A3", "DUCTS"], "bombs": ["J3"], "destroyed": ["stores"]}
    state = scene(new={"rules_version": rules_version}, round=round_, **hands, **board, purple_1=visible("B4"))
    assert_listing_is_exact(position_of(state))


@pytest.mark.slow
@pytest.mark.parametrize(("board", "rules_version"), [("001", 1), *((board, 3) for board in GAME.boards.names[:4])])
def test_listings_are_exact_throughout_a_game(board, rules_version):
    body = {"board": board, "rules_version": rules_version, "players": ["red", "blue", "green"]}
    for step in islice(playout(GAME, body, seed=board, steps=160, skill=0.6), 5, None, 10):
        assert_listing_is_exact(step.position)


def test_a_seats_spawn_are_alike_so_broods_are_listed_by_size():
    """Two squares are next to A1: one brood of one, two of two, and one of three."""
    position = position_of(scene(phase="xenos", eggs=["A1"], purple_1=DEAD, purple_2=DEAD, purple_3=DEAD))
    hatches = as_data(list(LegalActions(GAME, position, "red").named("hatch")))
    assert [(len(hatch["brood"]), hatch.get("squares")) for hatch in hatches] == [
        (1, None),
        (2, ["A2"]),
        (2, ["B1"]),
        (3, ["A2", "B1"]),
    ]
