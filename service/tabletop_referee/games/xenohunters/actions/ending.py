"""Warp, the ways in which a mission ends, and its medals."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from tabletop_referee.engine.game import ActionRule
from tabletop_referee.engine.prose import listed, titled
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.games.xenohunters.actions.control import HUNTERS, actors, pay, require_actor
from tabletop_referee.games.xenohunters.actions.death import remove
from tabletop_referee.games.xenohunters.board import Board
from tabletop_referee.games.xenohunters.campaign import record, stranded
from tabletop_referee.games.xenohunters.position import Xenohunters, place_of, whereabouts
from tabletop_referee.games.xenohunters.rules import Rule
from tabletop_schemas.xenohunters.actions import Warp
from tabletop_schemas.xenohunters.campaign import Debrief, Ending, Winner
from tabletop_schemas.xenohunters.components import MISSIONS, Medal
from tabletop_schemas.xenohunters.events import Ended, Warped
from tabletop_schemas.xenohunters.state import Table


class Verdict(NamedTuple):
    winner: Winner
    ending: Ending
    rule: Rule
    reason: str


ROUND_LIMIT = Verdict("nobody", "round-limit", Rule.END_ROUND_LIMIT, "The last round is over")


def is_last_stand(table: Table, board: Board) -> bool:
    """Whether the hunters lose if a Xeno outlives them, meltdown or not."""
    return board.mission == MISSIONS and (table.rules_version or 1) >= 2


def wipe_out(game: Xenohunters) -> Verdict | None:
    """The verdict, if either side is gone."""
    xenos_left = game.xenos or game.state.eggs
    if game.hunters:
        return None if xenos_left else Verdict("hunters", "xenos-dead", Rule.END_XENOS_DEAD, "No Xeno or egg is left")
    if not xenos_left:
        return Verdict("hunters", "all-dead", Rule.END_SIMULTANEOUS, "Nothing is left alive")
    if game.meltdown and is_last_stand(game.state, game.board):
        reason = "A Xeno or an egg has outlived the last hunter, and on the final mission the fire is not enough"
        return Verdict("xenos", "hunters-dead", Rule.END_HUNTERS_DEAD, reason)
    if game.meltdown and game.state.options.last_hunter_dies_in_meltdown == "hunters-win":
        return Verdict(
            "hunters", "sacrifice", Rule.END_SACRIFICE, "The hunters are dead, but nothing will escape the fire"
        )
    return Verdict("xenos", "hunters-dead", Rule.END_HUNTERS_DEAD, "Every hunter is dead")


def check_warp(game: Xenohunters, warp: Warp) -> Warp:
    hunter, consoles = require_actor(game, warp, HUNTERS), game.layout.consoles
    if not consoles:
        raise Illegal(Rule.WARP_FINAL_MISSION, "This mission has no Warp Console.")
    if hunter.at not in consoles:
        detail = (
            f"{game.name(hunter)} is {whereabouts(place_of(hunter))}, not on the console at {listed(consoles, 'or')}."
        )
        raise Illegal(Rule.WARP_LAUNCH, detail)
    return warp


def apply_warp(game: Xenohunters, warp: Warp) -> None:
    pilot, everyone = pay(game, warp.character), game.in_roster_order([*game.hunters, *game.xenos])
    aboard = [each for each in everyone if game.layout.is_aboard(place_of(each))]
    text = f"{game.name(pilot)} launches the Starship, with {listed(map(game.name, aboard))} aboard."
    game.tell(Warped(rule=Rule.WARP_LAUNCH, text=text, character=pilot.id, characters=[each.id for each in aboard]))
    for character in everyone if game.meltdown else ():
        if character not in aboard:
            remove(game, character, "left-behind")
    escaped = [each.id for each in aboard if game.is_hunter(each)]
    finish(game, _warp_verdict(game, stowaway=len(escaped) < len(aboard)), escaped)


def legal_warps(game: Xenohunters, player: str) -> Iterator[Warp]:
    for hunter in actors(game, player, HUNTERS):
        if hunter.at in game.layout.consoles:
            yield Warp(player=player, character=hunter.id)


def _warp_verdict(game: Xenohunters, *, stowaway: bool) -> Verdict:
    if not game.meltdown:
        winner: Winner = "nobody" if game.state.options.warp_without_meltdown == "no-winner" else "xenos"
        return Verdict(winner, "retreat", Rule.END_ESCAPE, "The Starship leaves the Reactor intact")
    if stowaway:
        return Verdict("xenos", "stowaway", Rule.END_STOWAWAY, "A Xeno rides the Starship to a new colony")
    return Verdict("hunters", "escape", Rule.END_ESCAPE, "The Starship leaves the Xenos to burn")


def finish(game: Xenohunters, verdict: Verdict, escaped: Sequence[str] = ()) -> None:
    winner, ending, rule, reason = verdict
    outcome = Debrief(winner=winner, ending=ending, extermination=ending == "xenos-dead", escaped=list(escaped))
    if winner == "hunters":
        for medal in takewhile(lambda medal: _is_earned(game, medal, outcome), game.board.medals):
            outcome.medal = medal.id
    game.state.outcome, game.state.pending = outcome, []
    record(game, outcome)

    honours = [titled(name) for name in (outcome.medal, "extermination" if outcome.extermination else None) if name]
    who = {"hunters": "the hunters win", "xenos": "the Xenos win", "nobody": "nobody wins"}[winner]
    text = f"{reason}: {who}{f', with {listed(honours)}' if honours else ''}."
    if game.state.campaign and (left := stranded(game, outcome)):
        text += f" The campaign goes on without {listed(map(game.name, left))}."
    game.tell(
        Ended(
            rule=rule, text=text, winner=winner, ending=ending, medal=outcome.medal, extermination=outcome.extermination
        )
    )


def _is_earned(game: Xenohunters, medal: Medal, outcome: Debrief) -> bool:
    return (
        (game.meltdown or not medal.meltdown)
        and (outcome.extermination or not medal.extermination)
        and len(outcome.escaped) >= (medal.escaped or 0)
        and len(game.hunters) >= (medal.survivors or 0)
        and medal.escapee in (None, *outcome.escaped)
    )


WARP = ActionRule(Warp, check_warp, apply_warp, legal_warps)
