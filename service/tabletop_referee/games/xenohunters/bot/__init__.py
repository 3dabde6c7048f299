"""A player for either side of Xenohunters."""

from random import Random

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices
from tabletop_schemas.xenohunters.view import View

from ..board import Board
from . import decisions, hunters, xenos
from .outlook import Outlook

_BY_PHASE = {"eggs": xenos.nest, "hunters": hunters.play, "xenos": xenos.play}


def choose(sight: Sight[View, Board], choices: Choices, rng: Random) -> Action:
    outlook = Outlook(sight, choices, rng)
    plan = decisions.decide if sight.view.pending else _BY_PHASE[sight.view.phase]
    # The first legal action in a phase is to end it.
    return plan(outlook) or next(iter(choices))
