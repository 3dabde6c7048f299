"""Candy Land, in wargame wording."""

from tabletop_referee.engine.game import CoreRules, Game
from tabletop_referee.games.candyland.actions.turn import DRAW, MOVE
from tabletop_referee.games.candyland.board import BOARDS
from tabletop_referee.games.candyland.bot import choose, tally
from tabletop_referee.games.candyland.picture import picture
from tabletop_referee.games.candyland.position import CandyLand
from tabletop_referee.games.candyland.rules import Rule
from tabletop_referee.games.candyland.setup import set_up, validate
from tabletop_schemas.candyland import MODELS

GAME = Game(
    id="candyland",
    name="Candy Land",
    summary="Draw a card and move to its colour. The first player home wins.",
    players=range(1, 5),
    usual_players=2,
    rules=Rule,
    core_rules=CoreRules(players=Rule.SETUP_START, turn=Rule.TURN_ORDER, end=Rule.WIN_HOME),
    rules_version=1,
    models=MODELS,
    boards=BOARDS,
    position=CandyLand,
    set_up=set_up,
    validate=validate,
    actions=(DRAW, MOVE),
    bot=choose,
    tally=tally,
    picture=picture,
)
