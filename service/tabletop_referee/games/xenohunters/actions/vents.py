"""Into the Ducts and out again, by a Xeno's action or by Medical Jelly."""

from collections.abc import Iterator

from tabletop_referee import ActionRule, Illegal
from tabletop_referee.toolkit import listed
from tabletop_schemas.xenohunters.actions import Vent
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.state import Character

from ..position import Xenohunters, is_hidden, is_visible, place_of, whereabouts, worded
from ..rules import Rule
from .control import ANYONE, actors, pay, require_actor, require_free, require_intact
from .effect import Effect, Play
from .hiding import act_unseen, cover_for, meet_allies, travel, vanish


def check_vent(game: Xenohunters, vent: Vent) -> Vent:
    actor = require_actor(game, vent, ANYONE)
    if actor.at == DUCTS:
        if vent.to not in game.layout.vents:
            raise Illegal(Rule.VENT_USE, f"The ways out are {listed(game.layout.vents)}, not {worded(vent.to)}.")
        require_free(game, vent.to, Rule.SEAL_CANCELLED if game.seal_at(vent.to) else Rule.VENT_VISIBILITY)
        return vent
    if game.is_hunter(actor):
        raise Illegal(Rule.VENT_NO_HUNTERS, f"{game.name(actor)} can enter a Vent only by using Medical Jelly.")
    _require_way_in(game, actor, place_of(actor), Rule.VENT_USE)
    if vent.to != DUCTS:
        raise Illegal(Rule.VENT_USE, f"A Vent leads to the Ducts, and going on to {vent.to} is another action.")
    return vent


def apply_vent(game: Xenohunters, vent: Vent) -> None:
    actor = pay(game, vent.character)
    if is_hidden(actor):
        act_unseen(game, actor)
    _crawl(game, actor, vent.to, Rule.JELLY_EXIT if game.is_hunter(actor) else Rule.VENT_USE)


def ways_through(game: Xenohunters, player: str) -> Iterator[Vent]:
    for actor in actors(game, player, ANYONE):
        for to in game.layout.vents if actor.at == DUCTS else [DUCTS]:
            yield Vent(player=player, character=actor.id, to=to)


def _check_jelly(game: Xenohunters, play: Play) -> None:
    _require_way_in(game, play.user, play.stance, Rule.JELLY_ENTER)


def _apply_jelly(game: Xenohunters, play: Play) -> None:
    _crawl(game, play.user, DUCTS, Rule.JELLY_ENTER)


def _require_way_in(game: Xenohunters, actor: Character, stance: str, rule: Rule) -> None:
    if stance not in game.layout.vents:
        raise Illegal(rule, f"{game.name(actor)} is {whereabouts(stance)}, which is not a Vent square.")
    require_intact(game, DUCTS)


def _crawl(game: Xenohunters, actor: Character, to: str, rule: Rule) -> None:
    travel(game, actor, [to], rule, "crawls")
    if to == DUCTS and is_visible(actor) and game.sheet(actor).kind != "spawn" and cover_for(game, actor)(DUCTS):
        vanish(game, actor, Rule.VENT_VISIBILITY)
    meet_allies(game, actor)


VENT = ActionRule(Vent, apply_vent, check=check_vent, candidates=ways_through)
JELLY = Effect(_apply_jelly, _check_jelly)
