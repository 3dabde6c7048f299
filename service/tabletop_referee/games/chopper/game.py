"""Get to the Chopper!!!"""

from tabletop_referee import Game
from tabletop_referee.games.chopper.actions.abilities import HEAL, PLACE_CLAYMORE
from tabletop_referee.games.chopper.actions.attacks import MELEE, SHOOT
from tabletop_referee.games.chopper.actions.evac import BOARD
from tabletop_referee.games.chopper.actions.movement import MOVE
from tabletop_referee.games.chopper.actions.turn import END_TURN, require_turn, resign, settle
from tabletop_referee.games.chopper.board import BOARDS
from tabletop_referee.games.chopper.bot import choose
from tabletop_referee.games.chopper.bot.search import budget, evaluate, shortlist
from tabletop_referee.games.chopper.picture import picture
from tabletop_referee.games.chopper.position import Chopper
from tabletop_referee.games.chopper.rules import Rule
from tabletop_referee.games.chopper.setup import set_up
from tabletop_referee.games.chopper.tally import tally
from tabletop_referee.games.chopper.validate import validate
from tabletop_referee.games.chopper.words import TOPICS, describe, guide
from tabletop_schemas.chopper import events
from tabletop_schemas.chopper.state import Setup, State

GAME = Game(
    "chopper",
    "Get to the Chopper!!!",
    summary="Four Soldiers race through a hex jungle to a helicopter while the Predator hunts them.",
    players=range(2, 6),
    usual_players=2,
    rules=Rule,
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
    shortlist=shortlist,
    evaluate=evaluate,
    search_budget=budget,
    tally=tally,
    picture=picture,
    describe=describe,
    guide=guide,
    topics=TOPICS,
)
