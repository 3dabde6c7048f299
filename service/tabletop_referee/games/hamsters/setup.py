"""A new game."""

from tabletop_referee import Impossible
from tabletop_referee.toolkit import listed
from tabletop_schemas.hamsters.components import PowerUp, Start
from tabletop_schemas.hamsters.events import Dealt
from tabletop_schemas.hamsters.state import HIT_POINTS, Hamster, Setup, Token

from .position import Hamsters
from .rules import Rule
from .vectors import REST, as_vector


def set_up(table: Hamsters, setup: Setup) -> None:
    state, starts = table.state, table.board.starts
    if len(state.players) not in starts:
        reason = f"This arena has starts for {listed(sorted(starts), 'or')} players, not {len(state.players)}."
        raise Impossible("/players", reason, Rule.SETUP_OWN_SIDE)
    state.hamsters = list(map(_hamster, state.players, starts[len(state.players)]))
    if state.options.powerups:
        _deal(table)
    if event := table.turn_began():
        table.tell(event)


def _hamster(player: str, start: Start) -> Hamster:
    return Hamster(
        player=player,
        status="alive",
        at=start.at,
        facing=start.facing,
        velocity=as_vector(REST),
        hp=HIT_POINTS,
        points=0,
        cooldown=0,
        acceleration=0,
    )


def _deal(table: Hamsters) -> None:
    left = [token.value for token in table.board.tokens]
    for pad in table.board.pads:
        powerup = PowerUp(table.chance.pick(left, Rule.POWERUP_GAIN, f"The token for {pad}", kind="token"))
        left.remove(powerup)
        table.state.tokens.append(Token(at=pad, powerup=powerup))
        table.tell(Dealt(rule=Rule.POWERUP_GAIN, at=pad, powerup=powerup))
