"""HamstersOnIce: secret programs, vector movement and lasers in a hex arena."""

from tabletop_referee import Game
from tabletop_schemas.hamsters import events
from tabletop_schemas.hamsters.actions import Answer
from tabletop_schemas.hamsters.state import Setup, State

from .actions.decisions import require_open
from .actions.lasers import fire_all
from .actions.program import run_programs
from .actions.turn import resign, turn_all
from .board import BOARDS
from .bot import choose
from .bot.search import budget, evaluate, sample, shortlist
from .bot.strategies import STRATEGIES
from .narration import narrate
from .picture import scene
from .position import Hamsters
from .rules import Rule
from .setup import set_up
from .tally import tally
from .validate import validate
from .view import view
from .words import TOPICS, describe, guide


def cite_closer_rule(table: Hamsters, answer: Answer) -> None:
    """Even a player whom the phase does not ask is told what their own answer lacks."""
    require_open(table, answer)
    GAME.action_rules[table.state.phase].checked(table, answer)


GAME = Game(
    "hamsters",
    "HamstersOnIce",
    summary="Program your slide in secret, then laser the other hamsters or shove them into pits. The last alive wins.",
    players=range(2, 5),
    usual_players=2,
    rules=Rule,
    rules_version=2,
    state=State,
    events=events.ALL,
    setup=Setup,
    boards=BOARDS,
    position=Hamsters,
    set_up=set_up,
    validate=validate,
    resign=resign,
    out_of_turn=cite_closer_rule,
    actions=(run_programs, fire_all, turn_all),
    view=view,
    marks_secret_rolls=True,
    bot=choose,
    strategies=STRATEGIES,
    sample=sample,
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
