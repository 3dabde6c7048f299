"""Xenohunters: four hunters against the Alien and its Spawn, with hidden movement."""

from typing import Any

from schemas.xenohunters import MODELS
from service.engine.game import ActionRule, CoreRules, Game
from service.games.xenohunters.board import SHELF
from service.games.xenohunters.bot import choose, tally
from service.games.xenohunters.campaign import next_board
from service.games.xenohunters.cards import USE
from service.games.xenohunters.combat import MELEES
from service.games.xenohunters.death import CHOOSE_SIDE
from service.games.xenohunters.eggs import LAY, PLACE_EGG
from service.games.xenohunters.ending import WARP
from service.games.xenohunters.gear import DROP, RUMMAGE
from service.games.xenohunters.gifts import GIVE
from service.games.xenohunters.hatching import HATCH, JOIN, PERMIT
from service.games.xenohunters.movement import MOVES
from service.games.xenohunters.picture import picture
from service.games.xenohunters.position import Xenohunters
from service.games.xenohunters.rules import Rule
from service.games.xenohunters.sense import ANSWER, SENSE
from service.games.xenohunters.setup import set_up
from service.games.xenohunters.shove import SHOVE
from service.games.xenohunters.turn import DONE, with_aftermath
from service.games.xenohunters.validation import validate
from service.games.xenohunters.vents import VENT
from service.games.xenohunters.view import secret_bytes, view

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
    rules_version=1,
    models=MODELS,
    shelf=SHELF,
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
