"""The Hirogen holodeck race."""

from tabletop_referee import Game
from tabletop_referee.games.hirogen.actions.movement import MOVE
from tabletop_referee.games.hirogen.actions.pieces import HOP, STEP
from tabletop_referee.games.hirogen.actions.supply import PLACE, REMOVE, resign
from tabletop_referee.games.hirogen.actions.turn import DECIDE, PASS
from tabletop_referee.games.hirogen.board import BOARDS, PLAYERS
from tabletop_referee.games.hirogen.bot import choose
from tabletop_referee.games.hirogen.bot.search import budget, evaluate, shortlist
from tabletop_referee.games.hirogen.picture import picture
from tabletop_referee.games.hirogen.position import Race
from tabletop_referee.games.hirogen.rules import Rule
from tabletop_referee.games.hirogen.setup import set_up
from tabletop_referee.games.hirogen.tally import tally
from tabletop_referee.games.hirogen.validate import validate
from tabletop_referee.games.hirogen.words import TOPICS, describe, guide
from tabletop_schemas.hirogen import events
from tabletop_schemas.hirogen.state import Setup, State

GAME = Game(
    "hirogen",
    "Hirogen holodeck race",
    summary="Walk your pieces out of your quadrant first, and fill the others with blocks, walls and hunters.",
    players=PLAYERS,
    usual_players=4,
    rules=Rule,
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
    shortlist=shortlist,
    evaluate=evaluate,
    search_budget=budget,
    tally=tally,
    picture=picture,
    describe=describe,
    guide=guide,
    topics=TOPICS,
)
