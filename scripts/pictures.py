"""Draws the picture at the top of each game's page, from seeded play. Run it as `python -m scripts.pictures`."""

from pathlib import Path
from typing import Any, NamedTuple

from tabletop_referee.engine.game import AnyGame
from tabletop_referee.engine.secrecy import sight_for
from tabletop_referee.registry import GAMES
from tests.playing import playout

IMAGES = Path(__file__).parents[1] / "docs" / "images"


class Scene(NamedTuple):
    """A moment that shows much of a game."""

    body: dict[str, Any]
    steps: int
    seed: str = "picture"
    skill: float = 0.8
    viewer: str | None = None


_FOUR = ["red", "blue", "green", "yellow"]
SCENES = {
    "candyland": Scene({"board": "1984", "players": _FOUR}, steps=26),
    "chopper": Scene({}, steps=34, seed="a"),
    "hamsters": Scene({"players": _FOUR}, steps=58, seed="d", skill=0.9, viewer="red"),
    "hirogen": Scene({}, steps=75, seed="b", skill=0.5),
    "xenohunters": Scene({}, steps=83, seed="d", skill=1, viewer="blue"),
}


def picture_of(game: AnyGame) -> str:
    scene = SCENES[game.id]
    *_, last = playout(game, scene.body, seed=scene.seed, steps=scene.steps, skill=scene.skill)
    return game.picture(sight_for(game, last.position, scene.viewer))


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    for game in GAMES.values():
        (IMAGES / f"{game.id}.svg").write_text(picture_of(game) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
