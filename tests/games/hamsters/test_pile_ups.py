"""Whole turns of four hamsters in a pen of 19 hexes, among walls, pits, slopes, pushers, pads, mines and bursts."""

from collections import Counter
from functools import cache
from itertools import groupby, permutations, product
from random import Random
from typing import NamedTuple

import msgspec
import pytest

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Scripted
from tabletop_referee.engine.grids import Hex
from tabletop_referee.games.hamsters.game import GAME
from tabletop_schemas.hamsters.actions import Face, Fire, Program
from tabletop_schemas.hamsters.components import Direction, PowerUp
from tabletop_schemas.hamsters.events import Collided, Fell, Lapsed, Moved
from tabletop_schemas.hamsters.state import State

SCENES = 400
PLAYERS = ("red", "blue", "green", "yellow")
COMPASS = list(Direction)
MIDDLE = Hex.named("C3")
LEGEND = [
    *({"symbol": symbol, "terrain": name} for symbol, name in zip(".#O*", ("ice", "wall", "pit", "pad"), strict=True)),
    *({"symbol": "abcdef"[way], "terrain": "slope", "direction": COMPASS[way]} for way in range(6)),
    *({"symbol": "ABCDEF"[way], "terrain": "pusher", "direction": COMPASS[way]} for way in range(6)),
]


def within(length):
    return [Hex(q, r) for q, r in product(range(-length, length + 1), repeat=2) if abs(q + r) <= length]


class Frame(NamedTuple):
    """Writes a scene down, turned anticlockwise by some sixths of a circle."""

    turns: int

    def vector(self, vector):
        for _ in range(self.turns % 6):
            vector = Hex(vector.q + vector.r, -vector.q)
        return vector

    def cell(self, place):
        return MIDDLE.plus(self.vector(place)).name

    def direction(self, way):
        return COMPASS[(way + self.turns) % 6]

    def symbol(self, symbol):
        letters = next((letters for letters in ("abcdef", "ABCDEF") if symbol in letters), None)
        return letters[(letters.index(symbol) + self.turns) % 6] if letters else symbol


def scene(seed, frame, seats):
    """A state and everyone's program. Frame and seats change only how the scene is written down."""
    rng = Random(seed)
    top_speed = rng.choice((3, 6))
    places = rng.sample(within(1), 4) if rng.random() < 0.7 else rng.sample(within(2), 4)
    empty = [place for place in within(2) if place not in places]
    terrain = {place: rng.choice("." * 30 + "abcdefABCDEF") for place in places}
    terrain |= {place: rng.choice("." * 40 + "###OO***abcdefABCDEF") for place in empty}
    floor = [place for place, symbol in terrain.items() if symbol not in "#O"]
    symbols = {frame.cell(place): frame.symbol(symbol) for place, symbol in terrain.items()}

    hamsters, programs = {}, {}
    for player, place in zip(PLAYERS, places, strict=True):
        hamsters[player] = {
            "player": player,
            "status": "alive",
            "at": frame.cell(place),
            "facing": frame.direction(rng.randrange(6)),
            "velocity": frame.vector(rng.choice(within(top_speed)))._asdict(),
            "hp": rng.randint(1, 6),
            "points": 0,
            "cooldown": 0,
            "acceleration": 0,
            "powerups": ["mine"],
        }
        size, direction, drop_mine = rng.randrange(4), frame.direction(rng.randrange(6)), rng.random() < 0.2
        programs[player] = Program(player=player, size=size, direction=direction if size else None, drop_mine=drop_mine)

    state = {
        "game": "hamsters",
        "version": 1,
        "step": 0,
        "players": seats,
        "board": "custom",
        "options": {"top_speed": top_speed, "collision_damage": rng.randrange(2)},
        "components": {
            "rows": ["".join(symbols.get(f"{column}{row}", "-") for column in "ABCDE") for row in range(1, 6)],
            "legend": LEGEND,
            "starts": [[{"at": each["at"], "facing": "east"} for each in hamsters.values()]],
            "tokens": list(PowerUp) * 15,
        },
        "turn": 1,
        "phase": "program",
        "hamsters": [hamsters[player] for player in seats],
        "tokens": [{"at": frame.cell(place), "powerup": "double-lasers"} for place in floor if terrain[place] == "*"],
        "mines": [{"at": frame.cell(rng.choice(floor)), "owner": rng.choice(PLAYERS)} for _ in range(2)],
        "bursts": [
            {"at": frame.cell(place), "direction": frame.direction(rng.randrange(6)), "owner": rng.choice(PLAYERS)}
            for place in floor[4:]
            if rng.random() < 0.1
        ],
    }
    return msgspec.convert(state, State), programs


@cache
def played(seed, turns=0, seats=PLAYERS):
    """The position after one whole turn, in which everyone shoots the first target by name and keeps facing."""
    state, programs = scene(seed, Frame(turns), list(seats))
    game = referee.load_position(GAME, state)
    while not game.finished and state.turn == 1:
        player = game.to_act[0]
        target = min((each.player for each in game.targets(game.hamster(player))), default=None)
        actions = {"program": programs[player], "fire": Fire(player=player, target=target), "face": Face(player=player)}
        referee.check_and_apply(GAME, game, actions[state.phase], Scripted([]))
    return game


def outcome(game, turns=0):
    """All that the turn left behind, with the frame turned back and nothing in seat order."""
    state, back = game.state, Frame(-turns)

    def cell(name):
        return back.cell(Hex.named(name).minus(MIDDLE))

    def way(direction):
        return back.direction(COMPASS.index(direction))

    return (
        {
            each.player: (
                *(cell(each.at), way(each.facing), back.vector(Hex(each.velocity.q, each.velocity.r))),
                *(each.status, each.hp, each.points, each.cooldown, each.powerups),
            )
            for each in state.hamsters
        },
        Counter(cell(token.at) for token in state.tokens),
        Counter((cell(mine.at), mine.owner) for mine in state.mines),
        Counter((cell(burst.at), way(burst.direction), burst.owner) for burst in state.bursts),
        Counter((event.rule, getattr(event, "beat", 0), getattr(event, "player", "")) for event in game.events),
        set(game.winners),
    )


def beats(game):
    return groupby((event for event in game.events if getattr(event, "beat", None)), key=lambda event: event.beat)


@pytest.mark.parametrize(
    "rule",
    [
        *(f"collision.{name}" for name in ("same-space", "overtake", "head-on", "group", "wait")),
        *(f"terrain.{name}" for name in ("wall", "pit-entry", "slope", "pusher")),
        *(f"powerup.{name}" for name in ("gain", "mine", "quad-hit")),
        "score.split",
    ],
)
def test_the_scenes_are_crowded_enough_to_call_on(rule):
    assert sum(event.rule == f"hamsters.{rule}" for seed in range(SCENES) for event in played(seed).events) >= 5


def test_the_beats_replay_the_move_and_no_two_ever_share_a_hex_or_pass_through_each_other():
    for seed in range(SCENES):
        game = played(seed)
        places = {each.player: each.at for each in scene(seed, Frame(0), list(PLAYERS))[0].hamsters}
        fallen = set()
        for _, events in beats(game):
            crossed = []
            for event in events:
                if isinstance(event, Moved):
                    assert event.from_ == places[event.player] and event.player not in fallen, seed
                    assert Hex.named(event.from_).distance(Hex.named(event.to)) == 1, seed
                    assert (event.to, event.from_) not in crossed, seed
                    crossed.append((event.from_, event.to))
                    places[event.player] = event.to
                elif isinstance(event, Collided):
                    assert all(each.at == places[each.player] for each in event.hamsters), seed
                elif isinstance(event, Fell):
                    fallen.add(event.player)
            on_ice = [at for player, at in places.items() if player not in fallen]
            assert len(set(on_ice)) == len(on_ice), seed
        assert places == {each.player: each.at for each in game.state.hamsters}, seed


def test_every_move_ends_within_24_unbroken_beats_in_a_state_that_makes_sense():
    for seed in range(SCENES):
        game = played(seed)
        numbers = [beat for beat, _ in beats(game)]
        assert numbers == list(range(1, len(numbers) + 1)) and len(numbers) <= 24, seed
        assert len(numbers) == 24 or not any(isinstance(event, Lapsed) for event in game.events), seed
        referee.load_position(GAME, referee.copy_of(game.state))


def test_seat_order_changes_nothing():
    for seed in range(60):
        for seats in permutations(PLAYERS):
            assert outcome(played.__wrapped__(seed, 0, seats)) == outcome(played(seed)), (seed, seats)


def test_turning_the_board_turns_the_result_with_it():
    for seed, turns in product(range(150), range(1, 6)):
        assert outcome(played.__wrapped__(seed, turns), turns) == outcome(played(seed)), (seed, turns)
