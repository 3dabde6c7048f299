"""A player for either side of Xenohunters."""

from random import Random

from tabletop_referee.engine.game import Choices, Sight
from tabletop_referee.games.xenohunters.board import Board
from tabletop_referee.games.xenohunters.bot import decisions, hunters, xenos
from tabletop_referee.games.xenohunters.bot.outlook import Outlook
from tabletop_schemas.game import Action
from tabletop_schemas.xenohunters.view import View

_BY_PHASE = {"eggs": xenos.nest, "hunters": hunters.play, "xenos": xenos.play}


def choose(sight: Sight[View, Board], choices: Choices, rng: Random) -> Action:
    outlook = Outlook(sight, choices, rng)
    plan = decisions.decide if sight.view.pending else _BY_PHASE[sight.view.phase]
    # The first legal action in a phase is to end it.
    return plan(outlook) or next(iter(choices))
