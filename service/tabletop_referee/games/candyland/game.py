"""Candy Land, in wargame wording."""

from tabletop_referee import Game
from tabletop_referee.games.candyland.actions.turn import DRAW, MOVE, resign
from tabletop_referee.games.candyland.board import BOARDS
from tabletop_referee.games.candyland.bot import choose
from tabletop_referee.games.candyland.bot.search import budget, evaluate, shortlist
from tabletop_referee.games.candyland.picture import picture
from tabletop_referee.games.candyland.position import CandyLand
from tabletop_referee.games.candyland.rules import Rule
from tabletop_referee.games.candyland.setup import set_up
from tabletop_referee.games.candyland.tally import tally
from tabletop_referee.games.candyland.validate import validate
from tabletop_referee.games.candyland.words import TOPICS, describe, guide
from tabletop_referee.toolkit import Ended
from tabletop_schemas.candyland import events
from tabletop_schemas.candyland.state import Setup, State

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
    actions=(DRAW, MOVE),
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
