"""The action list is complete, exact and lazy."""

from collections import Counter
from dataclasses import replace
from itertools import islice, product

import msgspec
import pytest

from tabletop_referee.engine import referee
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.games.hirogen.game import GAME
from tabletop_schemas.game import type_of
from tabletop_schemas.hirogen.actions import Decide, Hop, Move, Pass, Place, Remove, Step
from tabletop_schemas.hirogen.components import Kind
from tests.games.hirogen.tables import CRAMPED, OTHER_READINGS, opening
from tests.playing import as_data, is_legal, playout


def test_the_opening_has_the_actions_counted_by_hand():
    # Red is on G7 and the Hirogen on A7. Of 41 plain squares a block can go on 39, and a Hirogen on red's too.
    places_a_quadrant = 4 * 39 + 40 + 2 * 6 * 7
    counts = Counter(type_of(type(action)) for action in LegalActions(GAME, opening(8), "red"))
    assert counts == {
        "step": 2 * 3,
        "hop": 2 * 6,
        "pass": 1,
        "remove": 1,
        "move": 8 * (3 + 40),
        "place": 7 * places_a_quadrant,
    }


def test_pages_add_up_to_the_whole_list(client):
    position = opening(8)
    body, pages = {"state": as_data(position.state), "player": "red", "type": "place"}, []
    while not pages or "next_after" in pages[-1]:
        after = pages[-1]["next_after"] if pages else 0
        pages.append(client.post("/v1/games/hirogen/actions", json=body | {"after": after}).json)
    assert [len(page["actions"]) for page in pages] == [500, 500, 500, 460]
    listed = [action for page in pages for action in page["actions"]]
    assert listed == as_data(list(LegalActions(GAME, position, "red").of(Place)))


def test_adjudicating_lists_nothing():
    def forbidden(game, player):
        pytest.fail("The action list was built.")

    unlisted = replace(GAME, actions=[replace(rule, legal=forbidden) for rule in GAME.actions])
    position = referee.load_position(unlisted, opening(8).state)
    legal = LegalActions(GAME, position, "red")
    assert legal.types == ["step", "hop", "pass", "remove", "move", "place"]
    for action_type in legal.types:
        assert referee.check(unlisted, position, next(legal.named(action_type))).player == "red"


def test_a_short_page_looks_at_one_quadrant(monkeypatch):
    position, looked_at = opening(8), []
    quadrant = position.quadrant
    monkeypatch.setattr(position, "quadrant", lambda number: looked_at.append(number) or quadrant(number))
    assert len(list(islice(LegalActions(GAME, position, "red").of(Place), 100))) == 100
    assert looked_at == [2]


@pytest.mark.parametrize("options", [{}, OTHER_READINGS], ids=["default", "other-readings"])
def test_exactly_the_listed_actions_pass_the_check(options):
    body = {"players": ["a", "b", "c"], "components": CRAMPED, "options": options}
    steps = islice(playout(GAME, body, steps=240), 0, None, 16)
    seen = {type(action) for step in steps for action in listed_as_checked(step.position)}
    assert seen >= {Step, Hop, Pass, Remove, Move, Place}


def test_a_double_tie_lists_each_piece_with_each_block():
    yellows = [("yellow", 1, square) for square in ("B2", "F2", "C6", "E6")]
    position = opening(3, {1: "B2", 2: "F2"}, yellows, moves_left=0, pending={"player": "red", "coin": "heads"})
    assert listed_as_checked(position) == [
        Decide(player="red", piece=piece, answer=answer) for piece in (1, 2) for answer in ("C6", "E6")
    ]


def test_half_a_transfer_lists_only_its_placements():
    transfer, options = {"kind": "blue", "quadrant": 2}, {"empty_supply_removal": "any-quadrant"}
    listed = listed_as_checked(opening(3, moves_left=1, transfer=transfer, options=options))
    assert Counter((place.kind, place.quadrant) for place in listed) == {("blue", 3): 39}


def test_the_path_that_the_referee_finds_is_accepted_as_a_path():
    compared = 0
    for step in islice(playout(GAME, {"components": CRAMPED}, steps=200), 0, None, 20):
        position = step.position
        for move in LegalActions(GAME, position, position.state.turn).of(Move):
            found = referee.check(GAME, position, move)
            assert referee.check(GAME, position, Move(player=move.player, object=move.object, path=found.path)) == found
            compared += 1
    assert compared > 100


def listed_as_checked(position):
    player = position.state.turn if position.finished else position.to_act[0]
    listed = list(LegalActions(GAME, position, player))
    accepted = [action for action in conceivable(position, player) if is_legal(GAME, position, action)]
    assert sorted(map(msgspec.json.encode, listed)) == sorted(map(msgspec.json.encode, accepted))
    return listed


def conceivable(position, player):
    state, squares = position.state, [*position.board.around, "Z9"]
    yield Pass(player=player)
    for piece in state.pieces:
        yield Decide(player=player, piece=piece.id, answer="stay")
        for to in squares:
            yield Decide(player=player, piece=piece.id, answer=to)
            yield Step(player=player, piece=piece.id, to=to)
            yield Hop(player=player, piece=piece.id, to=to)
    for obstacle in state.objects:
        yield Remove(player=player, object=obstacle.id)
        yield from (Move(player=player, object=obstacle.id, to=to) for to in squares)
    for kind, quadrant, where in product(Kind, range(1, 5), [*squares, *position.board.edges]):
        yield Place(player=player, kind=kind, quadrant=quadrant, where=where)
