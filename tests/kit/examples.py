"""The example games, and running commands on copies of them."""

import subprocess
import sys
from types import ModuleType

from tabletop_referee import Game
from tests.servers import REFEREE, ROOT

PIG = ROOT / "examples/games/pig/pig.py"
LIARS_DICE = ROOT / "examples/games/liars-dice/liars_dice.py"
HEARTS = ROOT / "examples/games/hearts/hearts.py"
CONNECT_FOUR = ROOT / "examples/games/connect-four/connect_four.py"
LIARS_DICE_WITH_VIEW, HIGH_CARD, GO_FISH, GOOFSPIEL = (
    ROOT / f"tests/kit/games/{name}.py" for name in ("liars_dice_with_view", "high_card", "go_fish", "goofspiel")
)


def referee(*arguments, **keywords):
    """In a process of its own, since a game that is loaded stays loaded."""
    return subprocess.run([*REFEREE, *map(str, arguments)], capture_output=True, text=True, timeout=240, **keywords)


def edited(source, *changes):
    text = source.read_text(encoding="utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def written(folder, source, *changes):
    (folder / "game.py").write_text(edited(source, *changes), encoding="utf-8")
    return folder / "game.py"


def declared_in(text):
    """The game that a text declares, without registering it."""
    module = sys.modules[f"game_{abs(hash(text))}"] = ModuleType(f"game_{abs(hash(text))}")
    exec(compile(text, "game.py", "exec"), vars(module))
    return next(value for value in vars(module).values() if isinstance(value, Game))
