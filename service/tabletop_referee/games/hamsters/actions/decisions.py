"""Secret, simultaneous decisions: asked of several players at once, and resolved when the last one answers."""

from typing import TypeVar

from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.games.hamsters.position import Hamsters
from tabletop_referee.games.hamsters.rules import Rule
from tabletop_schemas.game import type_of
from tabletop_schemas.hamsters.actions import Answer, Face, Fire, Program
from tabletop_schemas.hamsters.components import PowerUp
from tabletop_schemas.hamsters.events import Answered, Asked
from tabletop_schemas.hamsters.state import Hamster, Phase

AnswerT = TypeVar("AnswerT", Program, Fire, Face)

_RULES = {"program": Rule.PROGRAM_CHOICE, "fire": Rule.LASER_SIMULTANEOUS, "face": Rule.REORIENT_DECISION}
_WANTED = {"program": "a program", "fire": "a shot", "face": "a facing"}


def ask(game: Hamsters, phase: Phase) -> bool:
    """Begin a phase. False if nobody has anything to decide in it."""
    game.state.phase = phase
    turn, players = game.state.turn, game.to_act
    if players:
        text = f"Turn {turn}: {listed(players)} must choose {_WANTED[phase]}."
        game.tell(Asked(rule=_RULES[phase], text=text, turn=turn, phase=phase, players=players))
    return bool(players)


def require_open(game: Hamsters, answer: Answer) -> Hamster:
    """The hamster of a player who is in play, in the right phase, and has not answered yet."""
    phase, player, hamster = game.state.phase, answer.player, game.hamster(answer.player)
    if hamster.status == "dead":
        raise Illegal(Rule.DEATH_CHECK, f"{player} is dead.")
    if hamster.status == "fallen":
        raise Illegal(Rule.TERRAIN_PIT_ENTRY, f"{player} has fallen into the pit on {hamster.at}.")
    if (given := type_of(type(answer))) != phase:
        detail = f"The game is waiting for {_WANTED[phase]} from {listed(game.to_act)}, not for {_WANTED[given]}."
        raise Illegal(Rule.TURN_PHASES, detail)
    if player in game.answered:
        raise Illegal(Rule.PROGRAM_FINAL, f"{player} has already chosen {_WANTED[phase]}, and cannot change it.")
    return hamster


def require_held(hamster: Hamster, powerup: PowerUp) -> None:
    if powerup not in hamster.powerups:
        raise Illegal(Rule.POWERUP_SPEND, f"{hamster.player} holds no {powerup.replace('-', ' ')}.")


def collect(game: Hamsters, answer: AnswerT) -> list[AnswerT]:
    """Keep an answer secret. If it is the last, take them all out of the state, in seat order."""
    state, player = game.state, answer.player
    state.answers.append(answer)
    state.answers.sort(key=lambda each: state.players.index(each.player))
    text = f"{player} has chosen {_WANTED[state.phase]}."
    game.tell(Answered(rule=Rule.PROGRAM_FINAL, text=text, player=player, phase=state.phase))
    if game.to_act:
        return []
    answers, state.answers = state.answers, []
    return [each for each in answers if isinstance(each, type(answer))]
