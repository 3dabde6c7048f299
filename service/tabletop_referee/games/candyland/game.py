"""Candy Land, in wargame wording."""

from tabletop_referee import Game
from tabletop_referee.toolkit import Ended
from tabletop_schemas.candyland import events
from tabletop_schemas.candyland.state import Setup, State

from .actions.turn import choose_move, draw_card, require_card, resign
from .board import BOARDS
from .bot import choose
from .bot.search import budget, evaluate, shortlist
from .narration import narrate
from .picture import scene
from .position import CandyLand
from .rules import Rule
from .setup import set_up
from .tally import tally
from .validate import validate
from .words import TOPICS, describe, guide

GAME = Game(
    "candyland",
    "Candy Land",
    summary="Draw a card and move to its colour. The first player home wins.",
    players=range(1, 5),
    usual_players=2,
    rules=Rule,
    state=State,
    events=(*events.ALL, Ended),
    setup=Setup,
    boards=BOARDS,
    position=CandyLand,
    set_up=set_up,
    validate=validate,
    resign=resign,
    out_of_turn=require_card,
    actions=(draw_card, choose_move),
    bot=choose,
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
