"""Get to the Chopper!!!"""

from schemas.chopper import MODELS
from service.engine.game import CoreRules, Game
from service.games.chopper.abilities import HEAL, PLACE_CLAYMORE
from service.games.chopper.attacks import MELEE, SHOOT
from service.games.chopper.board import SHELF
from service.games.chopper.bot import choose, tally
from service.games.chopper.evac import BOARD
from service.games.chopper.movement import MOVE
from service.games.chopper.picture import picture
from service.games.chopper.position import Chopper
from service.games.chopper.rules import Rule
from service.games.chopper.setup import set_up
from service.games.chopper.turn import END_TURN
from service.games.chopper.validate import validate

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
    shelf=SHELF,
    position=Chopper,
    set_up=set_up,
    validate=validate,
    # Moves come last, so that the first page of a long listing holds every other action.
    actions=(MELEE, SHOOT, BOARD, PLACE_CLAYMORE, HEAL, END_TURN, MOVE),
    bot=choose,
    tally=tally,
    picture=picture,
)
