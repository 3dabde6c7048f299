"""Xenohunters: four hunters against the Alien and its Spawn, with hidden movement."""

from dataclasses import replace
from typing import Any

from tabletop_referee import Action, ActionRule, Game
from tabletop_schemas.replies import FirstGame
from tabletop_schemas.xenohunters import events
from tabletop_schemas.xenohunters.setup import Setup
from tabletop_schemas.xenohunters.state import State

from .actions.cards import USE
from .actions.combat import MELEES
from .actions.death import CHOOSE_SIDE
from .actions.eggs import LAY, PLACE_EGG
from .actions.ending import WARP
from .actions.gear import DROP, GIVE, RUMMAGE
from .actions.hatching import HATCH, JOIN, PERMIT
from .actions.movement import MOVES
from .actions.resigning import resign
from .actions.sense import ANSWER, SENSE
from .actions.shove import SHOVE
from .actions.turn import DONE, run_on
from .actions.vents import VENT
from .board import BOARDS, UNSHIELDED
from .bot import choose
from .bot.sampling import sample
from .bot.search import budget, evaluate, shortlist
from .bot.strategies import STRATEGIES
from .campaign import next_board
from .picture import scene
from .position import Xenohunters
from .rules import Rule
from .setup import set_up
from .tally import tally
from .validate import validate
from .view import view
from .words import TOPICS, describe, guide

# Short lists come first, so that a page of actions that is cut short loses only moves.
_ACTIONS: list[ActionRule[Xenohunters, Any]] = [PLACE_EGG, ANSWER, PERMIT, JOIN, CHOOSE_SIDE, DONE]
_ACTIONS += [WARP, RUMMAGE, SENSE, *MELEES, SHOVE, VENT, LAY, HATCH, GIVE, DROP, USE, *MOVES]


def cite_closer_rule(game: Xenohunters, action: Action) -> None:
    """An action's own check tells a wrong phase from another seat's character, or from a dead one."""
    rule = GAME.rule_for[type(action)]
    if rule.model is PLACE_EGG.model or not (rule.asked or game.decision):
        rule.checked(game, action)


GAME = Game(
    "xenohunters",
    "Xenohunters",
    summary="Four hunters try to blow up a Station's Reactor, while the Alien stalks them unseen.",
    players=range(2, 7),
    usual_players=2,
    rules=Rule,
    rules_version=3,
    state=State,
    events=events.ALL,
    setup=Setup,
    boards=BOARDS,
    default_board=next_board,
    earlier_boards={1: UNSHIELDED, 2: UNSHIELDED},
    position=Xenohunters,
    set_up=set_up,
    validate=validate,
    # Any of them can bring a hidden character to light, if only by ending the round of a meltdown.
    actions=[replace(rule, reveals=True) for rule in _ACTIONS],
    aftermath=run_on,
    resign=resign,
    out_of_turn=cite_closer_rule,
    view=view,
    marks_secret_rolls=True,
    bot=choose,
    strategies=STRATEGIES,
    first_game=FirstGame(seat=2, bot="heuristic"),
    sample=sample,
    shortlist=shortlist,
    evaluate=evaluate,
    search_budget=budget,
    tally=tally,
    setup_actions=[PLACE_EGG.model],
    is_decided=lambda game: game.meltdown,
    card_use=events.Used,
    scene=scene,
    describe=describe,
    guide=guide,
    topics=TOPICS,
)
