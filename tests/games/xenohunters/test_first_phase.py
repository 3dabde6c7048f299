"""From rules version 2, the hunters' first phase cannot start a meltdown on any mission.

A meltdown needs one action to put a bomb on a Reactor from the next square, and one to detonate it. The argument gives
every hunter every card, which covers all deals, gifts, searches and rummages, and lets the Alien lay its eggs where
they help most. It then bounds how far the bomber can get. Seats do not matter, and a campaign only takes hunters away.
Seals, blasts and bumps only ever close a way, and no Xeno is out of the Ducts yet.
"""

from itertools import combinations, product
from math import ceil
from typing import get_args

import pytest

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Fresh
from tabletop_referee.engine.paths import distances
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.games.xenohunters.board import UNSHIELDED
from tabletop_referee.games.xenohunters.game import GAME
from tabletop_referee.games.xenohunters.rules import Rule
from tabletop_schemas.game import type_of
from tabletop_schemas.xenohunters.actions import Give, Shove, Sprint, Use
from tabletop_schemas.xenohunters.components import DUCTS, EffectId
from tabletop_schemas.xenohunters.state import StatOrder
from tests.playing import started


def opening(mission, rules_version, **options):
    """The start of the hunters' first phase, with every egg out of the way."""
    setup = {"eggs": [DUCTS] * int(mission)}
    body = {"players": ["red", "blue"], "board": mission, "options": options, "setup": setup}
    return started(GAME, body | {"rules_version": rules_version}).position


class Bounds:
    """The most that hunters can do in the first phase. Distances are squares walked."""

    def __init__(self, game):
        self.game, self.layout = game, game.layout
        self.steps = {square: self._walks_from(square) for square in self.layout.floor - {DUCTS}}
        self.posts = [near for at in self.layout.reactors for near in self.layout.beside[at] if near in self.steps]
        self.allies = len(game.hunters) - 1

        # A boost costs an action, and works once a round.
        extra = max((card.amount - 1 for card in self._usable("boost")), default=0)
        actions = max(hunter.actions for hunter in game.hunters) + extra
        self.moves = actions - 1
        self.shoves = self.allies * actions - 1

        # Into the Ducts and out again is two moves.
        crawl = max(self.steps[one][other] for one, other in combinations(self.layout.vents, 2))
        jumps = [self._longest_jump(card.range) for card in self._usable("teleport")]
        self.leap = max([ceil(crawl / 2) if self.moves > 1 else 0, *jumps])

    def _walks_from(self, square):
        return distances([square], lambda at: [near for near in self.layout.beside[at] if near in self.layout.floor])

    def _longest_jump(self, reach):
        return max(
            self.steps[one][other]
            for one, other in combinations(self.steps, 2)
            if self.layout.is_within(one, other, reach)
        )

    def _usable(self, effect):
        """The cards with this effect, unless the referee bars them for the whole of round 1."""
        user = self.game.hunters[0]
        for card in self.game.board.cards.values():
            if card.effect == effect:
                user.hand = [card.id]
                try:
                    referee.check(GAME, self.game, Use(player=user.player, character=user.id, card=card.id))
                except Illegal as refusal:
                    if refusal.rule == Rule.GEAR_FIRST_ROUND:
                        continue
                yield card

    def reach(self, hunter, shoves, allies_in_the_way):
        """How far a hunter can get with an action to spare.

        A sneaker that is revealed on a taken square gives way to the nearest free one, past eggs and allies.
        """
        speed = self.game.sheet(hunter).speed
        sneak = speed + self.game.board.mission + allies_in_the_way
        return self.moves * max(2 * speed, sneak, self.leap) + shoves

    def to_reactor(self, square):
        return min(self.steps[square][post] for post in self.posts)

    def bombers_reach(self, bomber):
        """The same, with only the help that can arrive in time."""
        most = self.reach(bomber, self.shoves, self.allies)
        course = [at for at, steps in self.steps[bomber.at].items() if steps + self.to_reactor(at) <= most]
        for ally, square in product(self.game.hunters, course):
            if ally is not bomber and self.steps[ally.at][square] <= self.reach(ally, self.shoves, self.allies) + 1:
                return most
        # No ally can get beside the bomber with an action to spare. So none shoves it, and the one who spends an
        # action on the Detonator is not in its way. A bomber who detonates has a move less, which costs it more.
        return self.reach(bomber, 0, self.allies - 1)


def possible_bombers(mission, rules_version, stat_order):
    game = opening(mission, rules_version, stat_order=stat_order)
    bounds = Bounds(game)
    return [hunter.id for hunter in game.hunters if bounds.bombers_reach(hunter) >= bounds.to_reactor(hunter.at)]


@pytest.mark.parametrize("stat_order", get_args(StatOrder))
@pytest.mark.parametrize("mission", UNSHIELDED.values())
def test_no_hunter_can_reach_a_reactor_with_an_action_left_for_the_bomb(mission, stat_order):
    for rules_version in GAME.rules_versions[1:]:
        assert possible_bombers(mission, rules_version, stat_order) == []
    assert possible_bombers(mission, 1, stat_order)


def test_the_argument_knows_every_card_action_and_option():
    """Whoever adds one must say whether it moves a hunter, a bomb or an action."""
    counted = {"teleport", "boost", "jelly", "bomb", "detonator"}
    harmless = {
        "weapon",
        "grenade",
        "armour",
        "seal",
        "torch",
        "heal",
        "suppressor",
        "focus",
        "hack",
        "search",
        "tracker",
    }
    assert set(get_args(EffectId)) == counted | harmless

    counted = {"sprint", "sneak", "shove", "vent", "use"}
    harmless = {"strike", "rummage", "give", "drop", "warp", "done", "answer", "choose-side", "resign"}
    for_xenos = {"place-egg", "permit", "join", "sense", "claw", "bite", "lay", "hatch", "scuttle"}
    assert set(map(type_of, GAME.models.actions)) == counted | harmless | for_xenos

    harmless = {"starting_spawn", "team_vision", "hidden_contact", "egg_limit", "round_limit"}
    endings = {"last_hunter_dies_in_meltdown", "warp_without_meltdown"}
    assert set(GAME.models.options.__struct_fields__) == {"stat_order"} | harmless | endings


def sprint(hunter, to):
    return Sprint(player="blue", character=hunter, to=to)


def use(hunter, card, **fields):
    return Use(player="blue", character=hunter, card=card, **fields)


def pass_the_bomb(square, ally):
    return [sprint("ironclad", square), Give(player="blue", character="ironclad", to=ally, cards=["bomb"])]


# Each hand can be dealt. 001 and 003 need no Teleporter, and 002 and 004 no Adrenaline, so both cards have to wait.
RUSHES = {
    "001": (
        {"ironclad": ["bomb"], "caduceus": ["adrenaline"], "armature": ["search-ai"]},
        [
            *pass_the_bomb("C17", "caduceus"),
            use("caduceus", "adrenaline"),
            sprint("caduceus", "G12"),
            sprint("caduceus", "J4"),
            use("caduceus", "bomb", at="J3"),
            use("armature", "search-ai", find="detonator"),
            use("armature", "detonator", at="J3"),
        ],
    ),
    "002": (
        {"ironclad": ["bomb", "detonator"], "armature": ["teleporter"]},
        [
            *pass_the_bomb("F3", "armature"),
            use("armature", "teleporter", at="E9"),
            use("armature", "bomb", at="F9"),
            use("ironclad", "detonator", at="F9"),
        ],
    ),
    "003": (
        {"ironclad": ["bomb", "detonator"], "caduceus": ["adrenaline"]},
        [
            *pass_the_bomb("K3", "caduceus"),
            use("caduceus", "adrenaline"),
            sprint("caduceus", "F7"),
            sprint("warlord", "G7"),
            Shove(player="blue", character="warlord", target="caduceus"),
            sprint("caduceus", "B14"),
            use("caduceus", "bomb", at="B15"),
            use("ironclad", "detonator", at="B15"),
        ],
    ),
    "004": (
        {"ironclad": ["bomb", "detonator"], "armature": ["teleporter"]},
        [
            *pass_the_bomb("F3", "armature"),
            use("armature", "teleporter", at="C11"),
            use("armature", "bomb", at="C12"),
            use("ironclad", "detonator", at="C12"),
        ],
    ),
}


def rush(mission, rules_version):
    game, (hands, actions) = opening(mission, rules_version), RUSHES[mission]
    for hunter in game.hunters:
        hunter.hand = list(hands.get(hunter.id, []))
    for action in actions:
        game = referee.adjudicate(GAME, game, action, Fresh()).position
    return game


@pytest.mark.parametrize("mission", UNSHIELDED.values())
def test_a_rush_that_blows_the_reactor_under_version_1_is_refused_under_version_2(mission):
    game = rush(mission, 1)
    assert (game.meltdown, game.state.round, game.state.phase) == (True, 1, "hunters")
    with pytest.raises(Illegal) as refused:
        rush(mission, 2)
    assert refused.value.rule == Rule.GEAR_FIRST_ROUND
