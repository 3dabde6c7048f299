"""The Hirogen holodeck race."""

from tabletop_referee import Game
from tabletop_schemas.hirogen import events
from tabletop_schemas.hirogen.state import Setup, State

from .actions.movement import move_object
from .actions.pieces import hop_over, take_step
from .actions.supply import place_object, remove_object, resign
from .actions.turn import decide_teleport, pass_turn
from .board import BOARDS, PLAYERS
from .bot import choose
from .bot.search import budget, evaluate, shortlist
from .bot.strategies import STRATEGIES
from .narration import narrate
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
    actions=(take_step, hop_over, pass_turn, decide_teleport, remove_object, move_object, place_object),
    bot=choose,
    strategies=STRATEGIES,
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
