"""Xenohunters: four hunters against the Alien and its Spawn, with hidden movement."""

from typing import Any

from tabletop_referee.engine.game import ActionRule, CoreRules, Game
from tabletop_referee.games.xenohunters.actions.cards import USE
from tabletop_referee.games.xenohunters.actions.combat import MELEES
from tabletop_referee.games.xenohunters.actions.death import CHOOSE_SIDE
from tabletop_referee.games.xenohunters.actions.eggs import LAY, PLACE_EGG
from tabletop_referee.games.xenohunters.actions.ending import WARP
from tabletop_referee.games.xenohunters.actions.gear import DROP, RUMMAGE
from tabletop_referee.games.xenohunters.actions.gifts import GIVE
from tabletop_referee.games.xenohunters.actions.hatching import HATCH, JOIN, PERMIT
from tabletop_referee.games.xenohunters.actions.movement import MOVES
from tabletop_referee.games.xenohunters.actions.sense import ANSWER, SENSE
from tabletop_referee.games.xenohunters.actions.shove import SHOVE
from tabletop_referee.games.xenohunters.actions.turn import DONE, with_aftermath
from tabletop_referee.games.xenohunters.actions.vents import VENT
from tabletop_referee.games.xenohunters.board import BOARDS
from tabletop_referee.games.xenohunters.bot import choose, tally
from tabletop_referee.games.xenohunters.campaign import next_board
from tabletop_referee.games.xenohunters.picture import picture
from tabletop_referee.games.xenohunters.position import Xenohunters
from tabletop_referee.games.xenohunters.rules import Rule
from tabletop_referee.games.xenohunters.setup import set_up
from tabletop_referee.games.xenohunters.validate import validate
from tabletop_referee.games.xenohunters.view import secret_bytes, view
from tabletop_schemas.xenohunters import MODELS

# Short lists come first, so that a page of actions that is cut short loses only moves.
_ACTIONS: list[ActionRule[Xenohunters, Any]] = [PLACE_EGG, ANSWER, PERMIT, JOIN, CHOOSE_SIDE, DONE]
_ACTIONS += [WARP, RUMMAGE, SENSE, *MELEES, SHOVE, VENT, LAY, HATCH, GIVE, DROP, USE, *MOVES]

GAME = Game(
    id="xenohunters",
    name="Xenohunters",
    summary="Four hunters try to blow up a Station's Reactor, while the Alien stalks them unseen.",
    players=range(2, 7),
    usual_players=2,
    rules=Rule,
    core_rules=CoreRules(players=Rule.SETUP_SEATS, turn=Rule.TURN_CONTROL, end=Rule.END_SIMULTANEOUS),
    rules_version=2,
    models=MODELS,
    boards=BOARDS,
    default_board=next_board,
    position=Xenohunters,
    set_up=set_up,
    validate=validate,
    actions=[with_aftermath(rule) for rule in _ACTIONS],
    view=view,
    secret_bytes=secret_bytes,
    bot=choose,
    tally=tally,
    picture=picture,
)
