"""Candy Land, in wargame wording."""

from schemas.candyland import MODELS
from service.engine.game import CoreRules, Game
from service.games.candyland.board import SHELF
from service.games.candyland.bot import choose, tally
from service.games.candyland.picture import picture
from service.games.candyland.position import CandyLand
from service.games.candyland.rules import Rule
from service.games.candyland.setup import set_up, validate
from service.games.candyland.turn import DRAW, MOVE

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
    shelf=SHELF,
    position=CandyLand,
    set_up=set_up,
    validate=validate,
    actions=(DRAW, MOVE),
    bot=choose,
    tally=tally,
    picture=picture,
)
