"""Secret, simultaneous decisions: asked of several players at once, and resolved when the last one answers."""

from tabletop_referee import Illegal
from tabletop_referee.toolkit import listed, type_of
from tabletop_schemas.hamsters.actions import Answer
from tabletop_schemas.hamsters.components import PowerUp
from tabletop_schemas.hamsters.events import Answered, Asked
from tabletop_schemas.hamsters.state import Hamster, Phase

from ..position import WANTED, Hamsters
from ..rules import Rule

_RULES = {"program": Rule.PROGRAM_CHOICE, "fire": Rule.LASER_SIMULTANEOUS, "face": Rule.REORIENT_DECISION}


def ask(game: Hamsters, phase: Phase) -> None:
    """Begin a phase. If nobody has anything to decide in it, the engine resolves it with no answers."""
    game.state.phase = phase
    if game.is_watched and (players := game.to_act):
        turn = game.state.turn
        text = f"Turn {turn}: {listed(players)} must choose {WANTED[phase]}."
        game.tell(Asked(rule=_RULES[phase], text=text, turn=turn, phase=phase, players=players))


def require_open(game: Hamsters, answer: Answer) -> None:
    """Refuse a player who is out of play, in the wrong phase, or has answered already."""
    phase, player, hamster = game.state.phase, answer.player, game.hamster(answer.player)
    if hamster.status == "dead":
        raise Illegal(Rule.DEATH_CHECK, f"{player} is dead.")
    if hamster.status == "fallen":
        raise Illegal(Rule.TERRAIN_PIT_ENTRY, f"{player} has fallen into the pit on {hamster.at}.")
    if (given := type_of(type(answer))) != phase:
        detail = f"The game is waiting for {WANTED[phase]} from {listed(game.to_act)}, not for {WANTED[given]}."
        raise Illegal(Rule.TURN_PHASES, detail)
    if player in game.answered:
        raise Illegal(Rule.PROGRAM_FINAL, f"{player} has already chosen {WANTED[phase]}, and cannot change it.")


def require_held(hamster: Hamster, powerup: PowerUp) -> None:
    if powerup not in hamster.powerups:
        raise Illegal(Rule.POWERUP_SPEND, f"{hamster.player} holds no {powerup.replace('-', ' ')}.")


def acknowledge(game: Hamsters, answer: Answer) -> None:
    if game.is_watched:
        player, phase = answer.player, game.state.phase
        text = f"{player} has chosen {WANTED[phase]}."
        game.tell(Answered(rule=Rule.PROGRAM_FINAL, text=text, player=player, phase=phase))
