"""Resigning: an ally takes over, or else the mission ends with what has been earned so far."""

from tabletop_referee.toolkit import explore
from tabletop_schemas.xenohunters.state import BroodQuestion, Character, SenseQuestion

from ..position import Xenohunters, place_of
from .bombs import will_burn
from .death import remove
from .ending import Verdict, finish, is_won_by_fire


def resign(table: Xenohunters, player: str) -> None:
    side = table.side_of(player)
    allies = [other for other in table.players_from(player) if other in table.playing and table.side_of(other) == side]
    if allies:
        _bequeath(table, player, allies[0])
    elif table.rules_version < 3:
        finish(table, Verdict("xenos" if side == "hunters" else "hunters", "resignation"))
    elif side == "hunters":
        are_beaten = table.meltdown and is_won_by_fire(table.state, table.board)
        finish(table, Verdict("nobody" if are_beaten else "xenos", "resignation"))
    else:
        for hunter in table.hunters if table.meltdown and table.layout.consoles else ():
            if not _can_get_away(table, hunter):
                remove(table, hunter, "fire")
        finish(table, Verdict("hunters", "resignation"))


def _can_get_away(table: Xenohunters, hunter: Character) -> bool:
    """It can move before the fire takes its square, and no destroyed room cuts it off. A seal can be broken."""
    layout, at = table.layout, place_of(hunter)
    if will_burn(table, at) and not (table.state.phase == "hunters" and hunter.actions):
        return False

    def ways_on(place: str) -> list[str]:
        onward = layout.beside[place] if place in layout.points else layout.vents
        return [near for near in onward if near in layout.floor and not table.is_destroyed(near)]

    return any(map(layout.is_aboard, explore(at, ways_on)))


def _bequeath(table: Xenohunters, player: str, heir: str) -> None:
    state = table.state
    if player in table.in_turn and heir in state.done:
        state.done.remove(heir)
    for character in state.characters:
        character.player = heir if character.player == player else character.player
    for question in list(state.pending):
        if isinstance(question, SenseQuestion):
            question.player = table.character(question.character).player
        elif isinstance(question, BroodQuestion):
            state.pending = [] if table.side_of(heir) == "xenos" else state.pending
        elif question.player == player or any(hunter.player == question.player for hunter in table.hunters):
            state.pending.remove(question)
