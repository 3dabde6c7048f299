"""The Hirogen holodeck race."""

from schemas.hirogen import MODELS
from service.engine.game import CoreRules, Game
from service.games.hirogen.board import PLAYERS, SHELF
from service.games.hirogen.bot import choose, tally
from service.games.hirogen.movement import MOVE
from service.games.hirogen.picture import picture
from service.games.hirogen.pieces import HOP, STEP
from service.games.hirogen.position import Race
from service.games.hirogen.rules import Rule
from service.games.hirogen.sense import validate
from service.games.hirogen.setup import set_up
from service.games.hirogen.supply import PLACE, REMOVE
from service.games.hirogen.turn import DECIDE, PASS

GAME = Game(
    id="hirogen",
    name="Hirogen holodeck race",
    summary="Walk your pieces out of your quadrant first, and fill the others with blocks, walls and hunters.",
    players=PLAYERS,
    usual_players=4,
    rules=Rule,
    core_rules=CoreRules(players=Rule.SETUP_PLAYERS, turn=Rule.TURN_ORDER, end=Rule.WIN_IMMEDIATE),
    rules_version=1,
    models=MODELS,
    shelf=SHELF,
    position=Race,
    set_up=set_up,
    validate=validate,
    # The long listings come last, so that a first page holds every step, hop and pass.
    actions=(STEP, HOP, PASS, DECIDE, REMOVE, MOVE, PLACE),
    bot=choose,
    tally=tally,
    picture=picture,
)
