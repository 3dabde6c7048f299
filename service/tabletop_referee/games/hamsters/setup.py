"""A new game."""

from tabletop_referee import Impossible
from tabletop_referee.toolkit import listed
from tabletop_schemas.hamsters.components import PowerUp, Start
from tabletop_schemas.hamsters.events import Dealt
from tabletop_schemas.hamsters.state import HIT_POINTS, Hamster, Setup, Token

from .actions.decisions import ask
from .position import Hamsters
from .rules import Rule
from .vectors import REST, as_vector


def set_up(game: Hamsters, setup: Setup) -> None:
    state, starts = game.state, game.board.starts
    if len(state.players) not in starts:
        reason = f"This arena has starts for {listed(sorted(starts), 'or')} players, not {len(state.players)}."
        raise Impossible("/players", reason, Rule.SETUP_OWN_SIDE)
    state.hamsters = list(map(_hamster, state.players, starts[len(state.players)]))
    if state.options.powerups:
        _deal(game)
    ask(game, "program")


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


def _deal(game: Hamsters) -> None:
    left = [token.value for token in game.board.tokens]
    for pad in game.board.pads:
        powerup = PowerUp(game.chance.pick(left, Rule.POWERUP_GAIN, f"The token for {pad}", kind="token"))
        left.remove(powerup)
        game.state.tokens.append(Token(at=pad, powerup=powerup))
        text = f"The pad on {pad} gets the {powerup.replace('-', ' ')}."
        game.tell(Dealt(rule=Rule.POWERUP_GAIN, text=text, at=pad, powerup=powerup))
