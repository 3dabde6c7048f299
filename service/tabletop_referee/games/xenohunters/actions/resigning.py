"""Resigning: an ally takes over, or else the mission ends with what has been earned so far."""

from tabletop_referee.toolkit import explore
from tabletop_schemas.xenohunters.state import BroodQuestion, Character, SenseQuestion

from ..position import Xenohunters, place_of
from .bombs import will_burn
from .death import remove
from .ending import Verdict, finish, is_won_by_fire


def resign(game: Xenohunters, player: str) -> None:
    side = game.side_of(player)
    allies = [other for other in game.players_from(player) if other in game.playing and game.side_of(other) == side]
    if allies:
        _bequeath(game, player, allies[0])
    elif game.rules_version < 3:
        finish(game, Verdict("xenos" if side == "hunters" else "hunters", "resignation"))
    elif side == "hunters":
        are_beaten = game.meltdown and is_won_by_fire(game.state, game.board)
        finish(game, Verdict("nobody" if are_beaten else "xenos", "resignation"))
    else:
        for hunter in game.hunters if game.meltdown and game.layout.consoles else ():
            if not _can_get_away(game, hunter):
                remove(game, hunter, "fire")
        finish(game, Verdict("hunters", "resignation"))


def _can_get_away(game: Xenohunters, hunter: Character) -> bool:
    """It can move before the fire takes its square, and no destroyed room cuts it off. A seal can be broken."""
    layout, at = game.layout, place_of(hunter)
    if will_burn(game, at) and not (game.state.phase == "hunters" and hunter.actions):
        return False

    def ways_on(place: str) -> list[str]:
        onward = layout.beside[place] if place in layout.points else layout.vents
        return [near for near in onward if near in layout.floor and not game.is_destroyed(near)]

    return any(map(layout.is_aboard, explore(at, ways_on)))


def _bequeath(game: Xenohunters, player: str, heir: str) -> None:
    state = game.state
    if player in game.in_turn and heir in state.done:
        state.done.remove(heir)
    for character in state.characters:
        character.player = heir if character.player == player else character.player
    for question in list(state.pending):
        if isinstance(question, SenseQuestion):
            question.player = game.character(question.character).player
        elif isinstance(question, BroodQuestion):
            state.pending = [] if game.side_of(heir) == "xenos" else state.pending
        elif question.player == player or any(hunter.player == question.player for hunter in game.hunters):
            state.pending.remove(question)
