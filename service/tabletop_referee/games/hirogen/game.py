"""The Hirogen holodeck race."""

from tabletop_referee import Game
from tabletop_schemas.hirogen import events
from tabletop_schemas.hirogen.state import Setup, State

from .actions.movement import MOVE
from .actions.pieces import HOP, STEP
from .actions.supply import PLACE, REMOVE, resign
from .actions.turn import DECIDE, PASS
from .board import BOARDS, PLAYERS
from .bot import choose
from .bot.search import budget, evaluate, shortlist
from .bot.strategies import STRATEGIES
from .picture import scene
from .position import Race
from .rules import Rule
from .setup import set_up
from .tally import tally
from .validate import validate
from .words import TOPICS, describe, guide

GAME = Game(
    "hirogen",
    "Hirogen holodeck race",
    summary="Walk your pieces out of your quadrant first, and fill the others with blocks, walls and hunters.",
    players=PLAYERS,
    usual_players=4,
    rules=Rule,
    rules_version=2,
    state=State,
    events=events.ALL,
    setup=Setup,
    boards=BOARDS,
    position=Race,
    set_up=set_up,
    validate=validate,
    resign=resign,
    # The long listings come last, so that a first page holds every step, hop and pass.
    actions=(STEP, HOP, PASS, DECIDE, REMOVE, MOVE, PLACE),
    bot=choose,
    strategies=STRATEGIES,
    shortlist=shortlist,
    evaluate=evaluate,
    search_budget=budget,
    tally=tally,
    scene=scene,
    describe=describe,
    guide=guide,
    topics=TOPICS,
)
