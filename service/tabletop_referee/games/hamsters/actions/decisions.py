"""What the three secret answers have in common."""

from tabletop_referee import Illegal
from tabletop_referee.toolkit import listed, type_of
from tabletop_schemas.hamsters.actions import Answer
from tabletop_schemas.hamsters.components import PowerUp
from tabletop_schemas.hamsters.state import Hamster

from ..position import WANTED, Hamsters
from ..rules import Rule


def require_open(table: Hamsters, answer: Answer) -> None:
    """Refuse a player who is out of play, in the wrong phase, or has answered already."""
    phase, player, hamster = table.state.phase, answer.player, table.hamster(answer.player)
    if hamster.status == "dead":
        raise Illegal(Rule.DEATH_CHECK, f"{player} is dead.")
    if hamster.status == "fallen":
        raise Illegal(Rule.TERRAIN_PIT_ENTRY, f"{player} has fallen into the pit on {hamster.at}.")
    if (given := type_of(type(answer))) != phase:
        detail = f"The game is waiting for {WANTED[phase]} from {listed(table.to_act)}, not for {WANTED[given]}."
        raise Illegal(Rule.TURN_PHASES, detail)
    if player in table.answered:
        raise Illegal(Rule.PROGRAM_FINAL, f"{player} has already chosen {WANTED[phase]}, and cannot change it.")


def require_held(hamster: Hamster, powerup: PowerUp) -> None:
    if powerup not in hamster.powerups:
        raise Illegal(Rule.POWERUP_SPEND, f"{hamster.player} holds no {powerup.replace('-', ' ')}.")
