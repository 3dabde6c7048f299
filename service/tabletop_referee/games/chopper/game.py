"""Get to the Chopper!!!"""

from tabletop_referee.engine.game import CoreRules, Game
from tabletop_referee.games.chopper.actions.abilities import HEAL, PLACE_CLAYMORE
from tabletop_referee.games.chopper.actions.attacks import MELEE, SHOOT
from tabletop_referee.games.chopper.actions.evac import BOARD
from tabletop_referee.games.chopper.actions.movement import MOVE
from tabletop_referee.games.chopper.actions.turn import END_TURN
from tabletop_referee.games.chopper.board import BOARDS
from tabletop_referee.games.chopper.bot import choose, tally
from tabletop_referee.games.chopper.picture import picture
from tabletop_referee.games.chopper.position import Chopper
from tabletop_referee.games.chopper.rules import Rule
from tabletop_referee.games.chopper.setup import set_up
from tabletop_referee.games.chopper.validate import validate
from tabletop_schemas.chopper import MODELS

GAME = Game(
    id="chopper",
    name="Get to the Chopper!!!",
    summary="Four Soldiers race through a hex jungle to a helicopter while the Predator hunts them.",
    players=range(2, 6),
    usual_players=2,
    rules=Rule,
    core_rules=CoreRules(players=Rule.SETUP_ALL_FOUR, turn=Rule.TURN_ORDER, end=Rule.WIN_GAME_END),
    rules_version=1,
    models=MODELS,
    boards=BOARDS,
    position=Chopper,
    set_up=set_up,
    validate=validate,
    # Moves come last, so that the first page of a long listing holds every other action.
    actions=(MELEE, SHOOT, BOARD, PLACE_CLAYMORE, HEAL, END_TURN, MOVE),
    bot=choose,
    tally=tally,
    picture=picture,
)
