"""HamstersOnIce: secret programs, vector movement and lasers in a hex arena."""

from tabletop_referee.engine.game import CoreRules, Game
from tabletop_referee.games.hamsters.actions.facing import FACE
from tabletop_referee.games.hamsters.actions.lasers import FIRE
from tabletop_referee.games.hamsters.actions.program import PROGRAM
from tabletop_referee.games.hamsters.board import BOARDS
from tabletop_referee.games.hamsters.bot import choose, tally
from tabletop_referee.games.hamsters.picture import picture
from tabletop_referee.games.hamsters.position import Hamsters
from tabletop_referee.games.hamsters.rules import Rule
from tabletop_referee.games.hamsters.setup import set_up
from tabletop_referee.games.hamsters.validate import validate
from tabletop_referee.games.hamsters.view import secret_bytes, view
from tabletop_schemas.hamsters import MODELS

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
    boards=BOARDS,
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
