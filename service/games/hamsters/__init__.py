"""HamstersOnIce: secret programs, vector movement and lasers in a hex arena."""

from schemas.hamsters import MODELS
from service.engine.game import CoreRules, Game
from service.games.hamsters.board import SHELF
from service.games.hamsters.bot import choose, tally
from service.games.hamsters.facing import FACE
from service.games.hamsters.lasers import FIRE
from service.games.hamsters.picture import picture
from service.games.hamsters.position import Hamsters
from service.games.hamsters.program import PROGRAM
from service.games.hamsters.rules import Rule
from service.games.hamsters.setup import set_up
from service.games.hamsters.validate import validate
from service.games.hamsters.view import secret_bytes, view

GAME = Game(
    id="hamsters",
    name="HamstersOnIce",
    summary="Program your slide in secret, then laser the other hamsters or shove them into pits. The last alive wins.",
    players=range(2, 5),
    usual_players=2,
    rules=Rule,
    core_rules=CoreRules(players=Rule.SETUP_PLAYERS, turn=Rule.PROGRAM_CHOICE, end=Rule.WIN_LAST_ALIVE),
    rules_version=1,
    models=MODELS,
    shelf=SHELF,
    position=Hamsters,
    set_up=set_up,
    validate=validate,
    actions=(PROGRAM, FIRE, FACE),
    view=view,
    secret_bytes=secret_bytes,
    bot=choose,
    tally=tally,
    picture=picture,
)
