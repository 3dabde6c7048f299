"""Into the Ducts and out again, by a Xeno's action or by Medical Jelly."""

from collections.abc import Iterator

from tabletop_referee import Illegal, action
from tabletop_referee.toolkit import listed
from tabletop_schemas.xenohunters.actions import Vent
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.state import Character

from ..position import Xenohunters, is_hidden, is_visible, place_of, whereabouts, worded
from ..rules import Rule
from .control import ANYONE, actors, pay, require_actor, require_free, require_intact
from .effect import Effect, Play
from .hiding import act_unseen, cover_for, meet_allies, travel, vanish


def check_vent(table: Xenohunters, vent: Vent) -> Vent:
    actor = require_actor(table, vent, ANYONE)
    if actor.at == DUCTS:
        if vent.to not in table.layout.vents:
            raise Illegal(Rule.VENT_USE, f"The ways out are {listed(table.layout.vents)}, not {worded(vent.to)}.")
        require_free(table, vent.to, Rule.SEAL_CANCELLED if table.seal_at(vent.to) else Rule.VENT_VISIBILITY)
        return vent
    if table.is_hunter(actor):
        raise Illegal(Rule.VENT_NO_HUNTERS, f"{table.name(actor)} can enter a Vent only by using Medical Jelly.")
    _require_way_in(table, actor, place_of(actor), Rule.VENT_USE)
    if vent.to != DUCTS:
        raise Illegal(Rule.VENT_USE, f"A Vent leads to the Ducts, and going on to {vent.to} is another action.")
    return vent


def ways_through(table: Xenohunters, player: str) -> Iterator[Vent]:
    for actor in actors(table, player, ANYONE):
        for to in table.layout.vents if actor.at == DUCTS else [DUCTS]:
            yield Vent(player=player, character=actor.id, to=to)


@action(Vent, check=check_vent, candidates=ways_through)
def use_vent(table: Xenohunters, vent: Vent) -> None:
    actor = pay(table, vent.character)
    if is_hidden(actor):
        act_unseen(table, actor)
    _crawl(table, actor, vent.to, Rule.JELLY_EXIT if table.is_hunter(actor) else Rule.VENT_USE)


def _check_jelly(table: Xenohunters, play: Play) -> None:
    _require_way_in(table, play.user, play.stance, Rule.JELLY_ENTER)


def _apply_jelly(table: Xenohunters, play: Play) -> None:
    _crawl(table, play.user, DUCTS, Rule.JELLY_ENTER)


def _require_way_in(table: Xenohunters, actor: Character, stance: str, rule: Rule) -> None:
    if stance not in table.layout.vents:
        raise Illegal(rule, f"{table.name(actor)} is {whereabouts(stance)}, which is not a Vent square.")
    require_intact(table, DUCTS)


def _crawl(table: Xenohunters, actor: Character, to: str, rule: Rule) -> None:
    travel(table, actor, [to], rule)
    if to == DUCTS and is_visible(actor) and table.sheet(actor).kind != "spawn" and cover_for(table, actor)(DUCTS):
        vanish(table, actor, Rule.VENT_VISIBILITY)
    meet_allies(table, actor)


JELLY = Effect(_apply_jelly, _check_jelly)
