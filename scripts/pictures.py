"""Draws the picture at the top of each game's page, from seeded play. Run it as `python -m scripts.pictures`."""

from pathlib import Path

from tabletop_referee.drawing.images import image
from tabletop_referee.drawing.layout import layout_for
from tabletop_referee.engine import referee
from tabletop_referee.registry import GAMES
from tests.playing import playout

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def picture_of(game):
    """The moment in the middle of a game of four that shows the most, as the player to act sees it."""
    seats = min(max(4, game.players[0]), game.players[-1])
    steps = list(playout(game, {"players": list(referee.DEFAULT_PLAYERS[:seats])}, seed="picture", skill=0.8))
    middle = [step.position for step in steps[len(steps) // 3 : 2 * len(steps) // 3]]
    position = max(middle, key=lambda position: _on_show(game, position))
    return image(game, position, position.to_act[0] if game.has_secrets else None)


def _on_show(game, position):
    pieces = layout_for(game, position, position.to_act[0]).pieces
    return len({piece.at or piece.id for piece in pieces if piece.at or piece.holder})


def main():
    for game in GAMES.values():
        (IMAGES / f"{game.id}.svg").write_bytes(picture_of(game) + b"\n")


if __name__ == "__main__":
    main()
