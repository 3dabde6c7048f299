"""Warp, the ways in which a mission ends, and its medals."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from tabletop_referee import ActionRule, Illegal
from tabletop_referee.toolkit import listed
from tabletop_schemas.xenohunters.actions import Warp
from tabletop_schemas.xenohunters.campaign import Debrief, Ending, Winner
from tabletop_schemas.xenohunters.components import MISSIONS, Medal
from tabletop_schemas.xenohunters.events import Warped
from tabletop_schemas.xenohunters.state import Table

from ..board import Board
from ..campaign import record
from ..position import Xenohunters, place_of, whereabouts
from ..rules import Rule
from .control import HUNTERS, by_each_hunter, pay, require_actor
from .death import remove


class Verdict(NamedTuple):
    winner: Winner
    ending: Ending


def is_last_stand(table: Table, board: Board) -> bool:
    """Whether the hunters lose if a Xeno outlives them, meltdown or not."""
    return board.mission == MISSIONS and (table.rules_version or 1) >= 2


def is_won_by_fire(table: Table, board: Board) -> bool:
    """Whether a meltdown wins for the hunters even if they all die."""
    return table.options.last_hunter_dies_in_meltdown == "hunters-win" and not is_last_stand(table, board)


def retreat_winner(game: Xenohunters) -> Winner:
    """Who wins if the Starship leaves with the Reactor intact."""
    option = game.state.options.warp_without_meltdown
    return "xenos" if option == "xenos-win" or (option == "standard" and game.rules_version >= 3) else "nobody"


def wipe_out(game: Xenohunters) -> Verdict | None:
    """The verdict, if either side is gone."""
    xenos_left = game.xenos or game.state.eggs
    if game.hunters:
        return None if xenos_left else Verdict("hunters", "xenos-dead")
    if not xenos_left:
        return Verdict("hunters", "all-dead")
    if game.meltdown and is_won_by_fire(game.state, game.board):
        return Verdict("hunters", "sacrifice")
    return Verdict("xenos", "hunters-dead")


def check_warp(game: Xenohunters, warp: Warp) -> None:
    hunter, consoles = require_actor(game, warp, HUNTERS), game.layout.consoles
    if not consoles:
        raise Illegal(Rule.WARP_FINAL_MISSION, "This mission has no Warp Console.")
    if hunter.at not in consoles:
        detail = (
            f"{game.name(hunter)} is {whereabouts(place_of(hunter))}, not on the console at {listed(consoles, 'or')}."
        )
        raise Illegal(Rule.WARP_LAUNCH, detail)


def apply_warp(game: Xenohunters, warp: Warp) -> None:
    pilot, everyone = pay(game, warp.character), game.in_roster_order([*game.hunters, *game.xenos])
    aboard = [each for each in everyone if game.layout.is_aboard(place_of(each))]
    text = f"{game.name(pilot)} launches the Starship, with {listed(map(game.name, aboard))} aboard."
    game.tell(Warped(rule=Rule.WARP_LAUNCH, text=text, character=pilot.id, characters=[each.id for each in aboard]))
    for character in everyone if game.meltdown else ():
        if character not in aboard:
            remove(game, character, "left-behind")
    escaped = [each.id for each in aboard if game.is_hunter(each)]
    finish(game, warp_verdict(game, stowaway=len(escaped) < len(aboard)), escaped)


def warp_verdict(game: Xenohunters, *, stowaway: bool) -> Verdict:
    if not game.meltdown:
        return Verdict(retreat_winner(game), "retreat")
    if stowaway:
        return Verdict("xenos", "stowaway")
    return Verdict("hunters", "escape")


def finish(game: Xenohunters, verdict: Verdict, escaped: Sequence[str] = ()) -> None:
    winner, ending = verdict
    outcome = Debrief(winner=winner, ending=ending, extermination=ending == "xenos-dead", escaped=list(escaped))
    if winner == "hunters" and (ending != "resignation" or (game.meltdown and game.rules_version >= 3)):
        for medal in takewhile(lambda medal: _is_earned(game, medal, outcome), game.board.medals):
            outcome.medal = medal.id
    game.state.outcome, game.state.pending = outcome, []
    record(game, outcome)


def _is_earned(game: Xenohunters, medal: Medal, outcome: Debrief) -> bool:
    return (
        (game.meltdown or not medal.meltdown)
        and (outcome.extermination or not medal.extermination)
        and len(outcome.escaped) >= (medal.escaped or 0)
        and len(game.hunters) >= (medal.survivors or 0)
        and medal.escapee in (None, *outcome.escaped)
    )


WARP = ActionRule(Warp, apply_warp, check=check_warp, candidates=by_each_hunter(Warp))
