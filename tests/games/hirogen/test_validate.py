"""Any state or board that is accepted can be played."""

from random import Random

import pytest

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.refusals import Impossible
from tabletop_referee.games.hirogen.game import GAME
from tabletop_schemas.bridge import load
from tabletop_schemas.hirogen.components import Kind
from tests.games.hirogen.tables import CRAMPED, OTHER_READINGS
from tests.playing import as_data, bot_action, playout, random_action, started

PLAYERS = ["a", "b", "c"]


def edit(state, board, rng):
    piece, obstacle, square = rng.choice(state["pieces"]), rng.choice(state["objects"]), rng.choice(list(board.around))
    record, field, value = rng.choice(
        [
            (piece, "at", square),
            (piece, "at", rng.choice([board.green, obstacle["at"][:2]])),
            (piece, "stun", rng.randint(1, 2)),
            (piece, "hopped", True),
            (obstacle, "at", rng.choice([square, *board.edge_names])),
            (obstacle, "kind", rng.choice(list(Kind)).value),
            (obstacle, "quadrant", rng.randint(1, 4)),
            (state, "turn", rng.choice(PLAYERS)),
            (state, "round", rng.choice([100, 101, 1_000_000])),
            (state, "moves_left", rng.randint(0, 2)),
            (state, "pending", {"player": rng.choice([*PLAYERS, "d"]), "coin": rng.choice(["heads", "tails"])}),
            (state, "transfer", {"kind": rng.choice(list(Kind)).value, "quadrant": rng.randint(1, 4)}),
        ]
    )
    record[field] = value


@pytest.mark.parametrize("options", [{"round_limit": 0}, OTHER_READINGS], ids=["endless", "other-readings"])
def test_an_edited_state_is_refused_or_plays_on(options):
    rng, played = Random(1), 0
    for step in playout(GAME, {"players": PLAYERS, "components": CRAMPED, "options": options}, steps=300):
        state = as_data(step.position.state)
        for _ in range(rng.randint(1, 2)):
            edit(state, step.position.board, rng)
        try:
            position = referee.load_position(GAME, load(GAME.models.state, state))
        except Impossible:
            continue
        for choose in (random_action, bot_action) if position.to_act else ():
            after = referee.adjudicate(GAME, position, choose(GAME, position, rng), Seeded("edited")).position
            referee.load_position(GAME, load(GAME.models.state, as_data(after.state)))
            played += 1
    assert played > 100


def test_the_largest_board_plays():
    rows = ["W" * 26, *["." * 26] * 24, "G" + "." * 25]
    *_, last = playout(GAME, {"components": CRAMPED | {"rows": rows}}, steps=12, skill=0.5)
    assert (len(last.position.board.around), last.position.state.step) == (26 * 26, 12)


def with_stock(index, **fields):
    return {"supply": [stock | (fields if number == index else {}) for number, stock in enumerate(CRAMPED["supply"])]}


@pytest.mark.parametrize(
    ("change", "pointer", "reason"),
    [
        ({"rows": []}, "/rows", "one green square, not 0"),
        ({"rows": ["WW", ".x", ".G"]}, "/rows/1", '"x" at B2'),
        ({"rows": ["W" * 27, "..G"]}, "/rows/0", "at most 26"),
        (with_stock(0, count=3), "/supply/0", "4 players would have only 3"),
        (with_stock(1, extra=0), "/supply/1", "6 players would have only 5"),
        (with_stock(3, id="black"), "/supply/3/id", "black appears twice"),
    ],
)
def test_bad_components_are_refused_with_place_and_reason(change, pointer, reason):
    with pytest.raises(Impossible) as refusal:
        started(GAME, {"components": CRAMPED | change})
    assert refusal.value.pointer == f"/components{pointer}"
    assert reason in refusal.value.reason
