"""Xenohunters: four hunters against the Alien and its Spawn, with hidden movement."""

from dataclasses import replace
from typing import Any

from tabletop_referee import Action, ActionRule, Game
from tabletop_schemas.replies import FirstGame
from tabletop_schemas.xenohunters import events
from tabletop_schemas.xenohunters.setup import Setup
from tabletop_schemas.xenohunters.state import State

from .actions.cards import use_card
from .actions.combat import MELEES
from .actions.death import choose_side
from .actions.eggs import lay_egg, place_egg
from .actions.ending import warp_away
from .actions.gear import drop_card, give_cards, rummage_for_card
from .actions.hatching import hatch_brood, join_brood, permit_hatching
from .actions.movement import MOVES
from .actions.resigning import resign
from .actions.sense import answer_sense, sense_hunter
from .actions.shove import shove_target
from .actions.turn import aftermath, declare_done
from .actions.vents import use_vent
from .board import BOARDS, UNSHIELDED
from .bot import choose
from .bot.sampling import sample
from .bot.search import budget, evaluate, shortlist
from .bot.strategies import STRATEGIES
from .campaign import next_board
from .narration import narrate
from .picture import scene
from .position import Xenohunters
from .rules import Rule
from .setup import set_up
from .tally import tally
from .validate import validate
from .view import view
from .words import TOPICS, describe, guide

# Short lists come first, so that a page of actions that is cut short loses only moves.
_ACTIONS: list[ActionRule[Xenohunters, Any]] = [
    place_egg, answer_sense, permit_hatching, join_brood, choose_side, declare_done, warp_away, rummage_for_card,
    sense_hunter, *MELEES, shove_target, use_vent, lay_egg, hatch_brood, give_cards, drop_card, use_card, *MOVES,
]  # fmt: skip


def cite_closer_rule(table: Xenohunters, action: Action) -> None:
    """An action's own check tells a wrong phase from another seat's character, or from a dead one."""
    rule = GAME.rule_for[type(action)]
    if rule.model is place_egg.model or not (rule.asked or table.decision):
        rule.checked(table, action)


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
    aftermath=aftermath,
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
    setup_actions=[place_egg.model],
    is_decided=lambda table: table.meltdown,
    card_use=events.Used,
    scene=scene,
    describe=describe,
    narrate=narrate,
    guide=guide,
    topics=TOPICS,
)
