"""Seeded play of any game, for checks that need real positions."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any

import msgspec

from tabletop_referee.engine import referee
from tabletop_referee.engine.boards import NO_BOARDS
from tabletop_referee.engine.bounds import LARGEST_OPTION
from tabletop_referee.engine.chance import Chance, Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.referee import Step
from tabletop_referee.engine.secrecy import sight_for
from tabletop_referee.engine.table import Table
from tabletop_schemas.bridge import load
from tabletop_schemas.faults import Invalid
from tabletop_schemas.game import Action
from tabletop_schemas.options import option_entries
from tabletop_schemas.replies import OptionEntry
from tabletop_schemas.requests import NewRequest

Body = dict[str, Any]


def as_data(model: object) -> Any:
    """A model as a client gets it."""
    return msgspec.json.decode(msgspec.json.encode(model))


def variations(game: Game) -> dict[str, Body]:
    """Bodies for `new`, by name: the default, then each player count, board and option value, one at a time."""
    found: dict[str, Body] = {"default": {}}
    if game.boards is not NO_BOARDS:
        found["custom"] = {"components": as_data(game.boards.components(game.boards.names[0]))}
    for count in game.players:
        if count != game.usual_players:
            found[f"players={count}"] = {"players": list(referee.DEFAULT_PLAYERS[:count])}
    for board in game.boards.names[1:]:
        found[f"board={board}"] = {"board": board}
    for version in game.rules_versions[:-1]:
        found[f"rules_version={version}"] = {"rules_version": version}
    for option in option_entries(game.models.options):
        for value in _values_of(option):
            if value != option.default:
                found[f"{option.name}={value}"] = {"options": {option.name: value}}
    return found


def _values_of(option: OptionEntry) -> Sequence[object]:
    if isinstance(option.default, bool):
        return [False, True]
    if option.minimum in (None, -LARGEST_OPTION) or option.maximum in (None, LARGEST_OPTION):
        return option.values or []
    assert option.minimum is not None and option.maximum is not None
    return sorted({option.minimum, min(option.minimum + 1, option.maximum), option.maximum})


def started(game: Game, body: Body | None = None, seed: str | Chance = "play") -> Step:
    """What `new` makes of a body."""
    models = game.models
    request: Any = NewRequest
    opening = load(request[models.options, models.components, models.setup], body or {})
    return referee.start(game, opening, Seeded(seed) if isinstance(seed, str) else seed)


def random_action(game: Game, position: Table, rng: Random) -> Action:
    """A type first, so that a type with thousands of actions does not crowd out the others."""
    legal = LegalActions(game, position, rng.choice(position.to_act))
    action: Action = rng.choice(list(islice(legal.named(rng.choice(legal.types)), 500)))
    return action


def bot_action(game: Game, position: Table, rng: Random) -> Action:
    """The choice of the game's own bot, or a random one if it has none."""
    if game.bot is None:
        return random_action(game, position, rng)
    player = rng.choice(position.to_act)
    return game.bot(sight_for(game, position, player), LegalActions(game, position, player), rng)


def playout(
    game: Game, body: Body | None = None, *, seed: str = "play", steps: int = 5000, skill: float = 0.0
) -> Iterator[Step]:
    """Each step of a game. `skill` is the share of actions that the bot chooses; the rest are random."""
    rng = Random(seed)
    step = started(game, body, seed)
    yield step
    while not step.position.finished and step.position.state.step < steps:
        choose = bot_action if rng.random() < skill else random_action
        step = referee.adjudicate(game, step.position, choose(game, step.position, rng), Seeded(seed))
        yield step


def mutants(game: Game, position: Table, seen: Sequence[Action], rng: Random, count: int) -> Iterator[Action]:
    """Actions that are nearly legal: one field is changed in one of `seen`, which were legal now or earlier."""
    for _ in range(count if seen else 0):
        action = as_data(rng.choice(seen[-20:] if rng.random() < 0.6 else seen))
        if position.to_act and rng.random() < 0.7:
            action["player"] = rng.choice(position.to_act)
        _mutate(action, as_data(rng.choice(seen)), position.state.players, rng)
        try:
            yield load(game.models.action, action)
        except Invalid:
            continue


def _mutate(action: Body, donor: Body, players: list[str], rng: Random) -> None:
    name = rng.choice([name for name in action if name != "type"])
    value = action[name]
    if name == "player":
        action[name] = rng.choice([value, *players, "stranger"])
    elif rng.random() < 0.3:
        del action[name]
    elif name in donor and donor[name] != value:
        action[name] = donor[name]
    elif isinstance(value, bool):
        action[name] = not value
    elif isinstance(value, int):
        action[name] = rng.choice((value - 1, value + 1, value + 7, 0, -value))
    elif isinstance(value, list):
        action[name] = rng.choice((value[:-1], value[1:], value[::-1], value + value[-1:]))
    elif isinstance(value, str) and value[-1:].isdigit():
        action[name] = value[:-1] + rng.choice("123456789")
