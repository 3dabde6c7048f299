"""Fuzzers for any registered game."""

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.refusals import Impossible, Refusal
from tabletop_schemas.bridge import load
from tabletop_schemas.faults import Invalid
from tabletop_schemas.requests import NewRequest
from tests.fuzz.examining import examine, trying
from tests.fuzz.mutating import Mutator
from tests.playing import as_data, playout, variations


def _is_bad_input(fault):
    return isinstance(fault, Invalid | Impossible) or fault.code == "unsupported-version"


class StateFuzzer:
    """Mutates states from real play. Where an accepted mutant leads is mutated in turn, so that oddities pile up."""

    def __init__(self, game, rng, games):
        self.game, self.mutator, self.states = game, Mutator(rng), []
        bodies = list(variations(game).values())
        for _ in range(games):
            body = rng.choice(bodies) | rng.choice(bodies)
            try:
                steps = list(playout(game, body, seed=str(rng.random()), steps=200, skill=rng.choice((0.1, 0.8))))
            except Impossible:
                steps = list(playout(game, seed=str(rng.random()), steps=200, skill=0.5))
            # The last has the best chance of being finished.
            for step in (*rng.sample(steps, min(30, len(steps))), steps[-1]):
                self._keep(step.position)

    def try_one(self):
        """True if the mutant passed validation."""
        game, rng = self.game, self.mutator.rng
        spare = ("game", "version", "components") if rng.random() < 0.9 else ()
        data = self.mutator.mutant(original := rng.choice(self.states), game.models.state, spare)
        if data == original:
            return False
        with trying(data):
            try:
                position = referee.load_position(game, load(game.models.state, data))
            except (Invalid, Refusal) as fault:
                assert _is_bad_input(fault)
                return False
            self._keep(examine(game, position, self.mutator, steps=rng.choice((1, 2, 4))))
        return True

    def _keep(self, position):
        if position.state.step < 10_000:
            self.states.append(as_data(position.state))
            self.mutator.study(self.states[-1], self.game.models.state)


class OpeningFuzzer:
    """Mutates the components, options, players and set-up of a new game, and accepted mutants in turn."""

    def __init__(self, game, rng):
        models = game.models
        self.game, self.mutator = game, Mutator(rng)
        self.model = NewRequest[models.options, models.components, models.setup]
        self.bodies = []
        for board in game.boards.names:
            opening = next(playout(game, {"board": board})).position.state
            self.mutator.study(as_data(opening), models.state)
            self._keep({"components": as_data(game.boards.components(board)), "players": opening.players})
        for body in variations(game).values():
            self.mutator.study(body, self.model)

    def try_one(self):
        """True if the game started."""
        game, rng = self.game, self.mutator.rng
        spare = ("seed", "client_seed", "rolls", "session", "include", "board", *["components"] * (rng.random() < 0.25))
        body = self.mutator.mutant(rng.choice(self.bodies), self.model, spare)
        with trying(body):
            try:
                step = referee.start(game, load(self.model, body), Seeded(str(rng.random())))
            except (Invalid, Refusal) as fault:
                assert _is_bad_input(fault)
                return False
            examine(game, step.position, self.mutator, steps=rng.choice((2, 5, 20)))
        self._keep(body)
        return True

    def _keep(self, body):
        self.bodies.append(body)
        self.mutator.study(body, self.model)
