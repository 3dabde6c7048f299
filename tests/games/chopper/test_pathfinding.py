"""The search for moves agrees with trying every path against the rules."""

from itertools import combinations
from random import Random

import pytest

from tabletop_referee.engine import referee
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.games.chopper.game import GAME
from tabletop_schemas.chopper.actions import Move
from tests.playing import as_data, started

THICKET = as_data(GAME.boards.components("small")) | {"rows": ["E J m J 1", "J W J C 2", "J m J J 3", "P J W J 4"]}


def crowded_position(rng):
    options = {"death_at": "over-limit", "jungle_exit": rng.choice(["no-straight", "no-reverse"])}
    game = started(GAME, {"components": THICKET, "options": options}).position
    cells = list(game.board.hexes)
    for soldier, cell in zip(game.soldiers, rng.sample(cells, 4), strict=True):
        soldier.at, soldier.wounds = cell, rng.randint(0, 2)
    game.predator.at, game.predator.wounds = rng.choice(cells), 2
    game.state.claymores, game.state.claymores_left = rng.sample(cells, 3), 0
    game.state.turn = rng.choice(game.state.figures).id
    return referee.load_position(GAME, game.state)


def accepted(game, **fields):
    try:
        return referee.check(GAME, game, Move(player=game.actor.player, **fields))
    except Illegal:
        return None


def result_of(game, move):
    if game.actor is not game.predator:
        return move.to, tuple(move.heal_at)
    wet = game.camouflaged and any(game.board.terrain[cell] == "water" for cell in move.path)
    return move.to, tuple(sorted(set(move.path) & set(game.state.claymores))), wet


def harm_of(result):
    return (len(result[1]), *result[2:])


@pytest.mark.parametrize("seed", range(25))
def test_listing_and_to_find_exactly_what_some_path_allows(seed):
    game = crowded_position(Random(seed))
    walks = [[game.actor.at]]
    for walk in walks:
        if len(walk) <= 4:
            walks += [[*walk, cell] for cell in game.board.exits[walk[-1]]]
    heals = [list(drops) for size in range(3) for drops in combinations(sorted(game.state.drops), size)]
    tried = (accepted(game, path=walk[1:], heal_at=drops) for walk in walks for drops in heals)
    possible = {result_of(game, move) for move in tried if move}

    listed = list(LegalActions(GAME, game, game.actor.player).of(Move))
    assert sorted(result_of(game, move) for move in listed) == sorted(possible)
    assert all(referee.check(GAME, game, move) == move for move in listed)

    for cell in game.board.hexes:
        for drops in [[]] if game.actor is game.predator else heals:
            there = [result for result in possible if result[0] == cell]
            if game.actor is not game.predator:
                there = [result for result in there if result[1] == tuple(drops)]
            found = accepted(game, to=cell, heal_at=drops)
            assert bool(found) == bool(there)
            if found:
                assert accepted(game, path=found.path, heal_at=drops) == found
                assert harm_of(result_of(game, found)) == min(map(harm_of, there))
