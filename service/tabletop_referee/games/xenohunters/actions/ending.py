"""Warp, the ways in which a mission ends, and its medals."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from tabletop_referee import Illegal, action
from tabletop_referee.toolkit import listed
from tabletop_schemas.xenohunters.actions import Warp
from tabletop_schemas.xenohunters.campaign import Debrief, Ending, Winner
from tabletop_schemas.xenohunters.components import MISSIONS, Medal
from tabletop_schemas.xenohunters.events import Warped
from tabletop_schemas.xenohunters.state import PublicState

from ..board import Board
from ..campaign import record
from ..position import Xenohunters, place_of, whereabouts
from ..rules import Rule
from .control import HUNTERS, by_each_hunter, pay, require_actor
from .death import remove


class Verdict(NamedTuple):
    winner: Winner
    ending: Ending


def is_last_stand(state: PublicState, board: Board) -> bool:
    """Whether the hunters lose if a Xeno outlives them, meltdown or not."""
    return board.mission == MISSIONS and (state.rules_version or 1) >= 2


def is_won_by_fire(state: PublicState, board: Board) -> bool:
    """Whether a meltdown wins for the hunters even if they all die."""
    return state.options.last_hunter_dies_in_meltdown == "hunters-win" and not is_last_stand(state, board)


def retreat_winner(table: Xenohunters) -> Winner:
    """Who wins if the Starship leaves with the Reactor intact."""
    option = table.state.options.warp_without_meltdown
    return "xenos" if option == "xenos-win" or (option == "standard" and table.rules_version >= 3) else "nobody"


def wipe_out(table: Xenohunters) -> Verdict | None:
    """The verdict, if either side is gone."""
    xenos_left = table.xenos or table.state.eggs
    if table.hunters:
        return None if xenos_left else Verdict("hunters", "xenos-dead")
    if not xenos_left:
        return Verdict("hunters", "all-dead")
    if table.meltdown and is_won_by_fire(table.state, table.board):
        return Verdict("hunters", "sacrifice")
    return Verdict("xenos", "hunters-dead")


def check_warp(table: Xenohunters, warp: Warp) -> None:
    hunter, consoles = require_actor(table, warp, HUNTERS), table.layout.consoles
    if not consoles:
        raise Illegal(Rule.WARP_FINAL_MISSION, "This mission has no Warp Console.")
    if hunter.at not in consoles:
        detail = (
            f"{table.name(hunter)} is {whereabouts(place_of(hunter))}, not on the console at {listed(consoles, 'or')}."
        )
        raise Illegal(Rule.WARP_LAUNCH, detail)


@action(Warp, check=check_warp, candidates=by_each_hunter(Warp))
def warp_away(table: Xenohunters, warp: Warp) -> None:
    pilot, everyone = pay(table, warp.character), table.in_roster_order([*table.hunters, *table.xenos])
    aboard = [each for each in everyone if table.layout.is_aboard(place_of(each))]
    table.tell(Warped(rule=Rule.WARP_LAUNCH, character=pilot.id, characters=[each.id for each in aboard]))
    for character in everyone if table.meltdown else ():
        if character not in aboard:
            remove(table, character, "left-behind")
    escaped = [each.id for each in aboard if table.is_hunter(each)]
    finish(table, warp_verdict(table, stowaway=len(escaped) < len(aboard)), escaped)


def warp_verdict(table: Xenohunters, *, stowaway: bool) -> Verdict:
    if not table.meltdown:
        return Verdict(retreat_winner(table), "retreat")
    if stowaway:
        return Verdict("xenos", "stowaway")
    return Verdict("hunters", "escape")


def finish(table: Xenohunters, verdict: Verdict, escaped: Sequence[str] = ()) -> None:
    winner, ending = verdict
    outcome = Debrief(winner=winner, ending=ending, extermination=ending == "xenos-dead", escaped=list(escaped))
    if winner == "hunters" and (ending != "resignation" or (table.meltdown and table.rules_version >= 3)):
        for medal in takewhile(lambda medal: _is_earned(table, medal, outcome), table.board.medals):
            outcome.medal = medal.id
    table.state.outcome, table.state.pending = outcome, []
    record(table, outcome)


def _is_earned(table: Xenohunters, medal: Medal, outcome: Debrief) -> bool:
    return (
        (table.meltdown or not medal.meltdown)
        and (outcome.extermination or not medal.extermination)
        and len(outcome.escaped) >= (medal.escaped or 0)
        and len(table.hunters) >= (medal.survivors or 0)
        and medal.escapee in (None, *outcome.escaped)
    )
