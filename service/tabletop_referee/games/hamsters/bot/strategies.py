"""Cheap strategies, kept to show what they are worth."""

from random import Random

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices
from tabletop_schemas.hamsters.actions import Program
from tabletop_schemas.hamsters.state import View

from ..board import Board
from ..view import as_known
from . import Temper, ranked


def runner(sight: Sight[View, Board], choices: Choices, rng: Random) -> Action:
    """Keeps out of everyone's way, and shoots only what happens to be in front of it."""
    return ranked(sight, choices, rng, Temper(dealt=0, lost=2, per_hex_away=-0.1))[0]


def camper(sight: Sight[View, Board], choices: Choices, rng: Random) -> Action | None:
    """Never accelerates: it only turns and shoots."""
    return next((program for program in choices.of(Program) if program == Program(player=program.player)), None)


def staller(sight: Sight[View, Board], choices: Choices, rng: Random) -> Action | None:
    """Fights until it would win at the turn limit, and then runs."""
    return runner(sight, choices, rng) if as_known(sight.view, sight.board).leaders == [sight.player] else None


def spoiler(sight: Sight[View, Board], choices: Choices, rng: Random) -> Action:
    """Closes in and shoots, whatever that costs it."""
    return ranked(sight, choices, rng, Temper(lost=0, per_hex_away=0.2))[0]


STRATEGIES = {"runner": runner, "camper": camper, "staller": staller, "spoiler": spoiler}
