"""Get to the Chopper!!!"""

from tabletop_referee import Game
from tabletop_schemas.chopper import events
from tabletop_schemas.chopper.state import Setup, State
from tabletop_schemas.replies import FirstGame

from .actions.attacks import fight, shoot
from .actions.movement import make_move
from .actions.specials import climb, heal, place_claymore
from .actions.turn import end_turn, remove_dead, require_turn, resign
from .board import BOARDS
from .bot import choose
from .bot.search import budget, evaluate, shortlist
from .bot.strategies import STRATEGIES
from .narration import narrate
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
    aftermath=remove_dead,
    resign=resign,
    out_of_turn=require_turn,
    # Moves come last, so that the first page of a long listing holds every other action.
    actions=(fight, shoot, climb, place_claymore, heal, end_turn, make_move),
    bot=choose,
    strategies=STRATEGIES,
    first_game=FirstGame(seat=2, bot="search", board="medium"),
    shortlist=shortlist,
    evaluate=evaluate,
    search_budget=budget,
    tally=tally,
    scene=scene,
    describe=describe,
    narrate=narrate,
    guide=guide,
    topics=TOPICS,
)
