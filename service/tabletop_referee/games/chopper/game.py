"""Get to the Chopper!!!"""

from tabletop_referee import Game
from tabletop_schemas.chopper import events
from tabletop_schemas.chopper.state import Setup, State
from tabletop_schemas.replies import FirstGame

from .actions.attacks import MELEE, SHOOT
from .actions.movement import MOVE
from .actions.specials import BOARD, HEAL, PLACE_CLAYMORE
from .actions.turn import END_TURN, require_turn, resign, settle
from .board import BOARDS
from .bot import choose
from .bot.search import budget, evaluate, shortlist
from .bot.strategies import STRATEGIES
from .picture import scene
from .position import Chopper
from .rules import Rule
from .setup import set_up
from .tally import tally
from .validate import validate
from .words import TOPICS, describe, guide

GAME = Game(
    "chopper",
    "Get to the Chopper!!!",
    summary="Four Soldiers race through a hex jungle to a helicopter while the Predator hunts them.",
    players=range(2, 6),
    usual_players=2,
    rules=Rule,
    rules_version=2,
    state=State,
    events=events.ALL,
    setup=Setup,
    boards=BOARDS,
    position=Chopper,
    set_up=set_up,
    validate=validate,
    aftermath=settle,
    resign=resign,
    out_of_turn=require_turn,
    # Moves come last, so that the first page of a long listing holds every other action.
    actions=(MELEE, SHOOT, BOARD, PLACE_CLAYMORE, HEAL, END_TURN, MOVE),
    bot=choose,
    strategies=STRATEGIES,
    first_game=FirstGame(seat=2, bot="search", board="medium"),
    shortlist=shortlist,
    evaluate=evaluate,
    search_budget=budget,
    tally=tally,
    scene=scene,
    describe=describe,
    guide=guide,
    topics=TOPICS,
)
