"""What HamstersOnIce tells the bot `search`."""

from dataclasses import replace
from math import fsum
from random import Random

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Choices
from tabletop_schemas.hamsters.components import PowerUp
from tabletop_schemas.hamsters.state import Hamster, State, View

from ..actions.lasers import fire_all
from ..actions.program import run_programs
from ..actions.turn import turn_all
from ..board import Board
from ..position import Hamsters
from ..vectors import as_hex
from ..view import as_known
from . import ranked
from .foresight import Rink

_BUDGET = 2200
_WIDTH = 7
# How often a rival is guessed to have passed over an answer for the next best.
_SURPRISE = 0.25
# In hit points.
_BEING_ALIVE = 2.0
_POWERUPS = {PowerUp.DOUBLE_LASERS: 1.5, PowerUp.QUAD_LASERS: 1.0}
_OTHER_POWERUP = 0.2
_SHARE_IF_SLIDING_TO_A_PIT = 0.3


def budget(sight: Sight[View, Board]) -> int:
    """Every rival adds to the cost of weighing an answer."""
    return 2 * _BUDGET // len(sight.view.players)


def sample(sight: Sight[View, Board], rng: Random) -> State:
    """Each rival's secret answer is guessed, and the better it looks from that rival's seat the likelier it is."""
    view, table = sight.view, as_known(sight.view, sight.board)
    answers: dict[str, Action] = {answer.player: answer for answer in view.answers}
    for rival in view.answered:
        if rival not in answers:
            rule = next(rule for rule in (run_programs, fire_all, turn_all) if rule.type == view.phase)
            likeliest = ranked(replace(sight, player=rival), rule.listed(table, rival), rng)
            answers[rival] = next((each for each in likeliest if rng.random() > _SURPRISE), likeliest[0])
    return sight.guess(State, answers=[answers[player] for player in view.answered])


def shortlist(sight: Sight[View, Board], choices: Choices, rng: Random) -> list[Action]:
    return ranked(sight, choices, rng)[:_WIDTH]


def evaluate(table: Hamsters, sight: Sight[View, Board]) -> dict[str, float] | None:
    """Each hamster's share of the strength on the ice, once the shots of the next turn have landed."""
    state, turn = table.state, sight.view.turn + 1
    if state.turn < turn or (state.turn == turn and (state.phase != "face")):
        return None
    strengths = {hamster.player: _strength(table, hamster) for hamster in state.hamsters}
    whole = fsum(strengths.values())
    return {player: strength / whole for player, strength in strengths.items()} if whole else None


def _strength(table: Hamsters, hamster: Hamster) -> float:
    if hamster.status != "alive" or not hamster.hp:
        return 0
    worth = _BEING_ALIVE + hamster.hp + fsum(_POWERUPS.get(each, _OTHER_POWERUP) for each in set(hamster.powerups))
    rink = Rink(table.board, table.state.options.top_speed)
    if not rink.is_safe(table.hex_of(hamster), as_hex(hamster.velocity), hamster.cooldown):
        worth *= _SHARE_IF_SLIDING_TO_A_PIT
    return worth * worth
