"""Actions that are nearly legal."""

from tabletop_schemas.bridge import load
from tabletop_schemas.faults import Invalid
from tests.playing import as_data


def mutants(game, position, seen, rng, count):
    """Changes one field of an action from `seen`, which holds legal ones from this step and from earlier steps."""
    for _ in range(count):
        action = as_data(rng.choice(seen[-20:] if rng.random() < 0.6 else seen))
        if position.to_act and rng.random() < 0.7:
            action["player"] = rng.choice(position.to_act)
        _mutate(action, as_data(rng.choice(seen)), position.state.players, rng)
        try:
            yield load(game.models.action, action)
        except Invalid:
            continue


def _mutate(action, donor, players, rng):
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
        action[name] = value + rng.choice((-1, 1, 7))
    elif isinstance(value, list):
        action[name] = rng.choice((value[:-1], value[1:], value[::-1], value + value[-1:]))
    elif isinstance(value, str) and value[-1].isdigit():
        action[name] = value[:-1] + rng.choice("123456789")
