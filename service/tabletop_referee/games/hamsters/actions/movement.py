"""The movement phase: what each beat of the slide does to the hamsters, and how it is told."""

from tabletop_referee import Event
from tabletop_referee.toolkit import Hex, counted
from tabletop_schemas.hamsters.events import Bounced, Collided, Fell, Lapsed, Moved, PickedUp, Pushed, Rebound, Waited
from tabletop_schemas.hamsters.state import Hamster

from ..position import Hamsters
from ..rules import Rule
from ..vectors import HEADING, as_hex, as_vector
from .collisions import Ball, Bounce, Clash, Entry, Lapse, Push, Wait, slide
from .lasers import credit, hurt, meet_bursts, meet_mines


def move_all(table: Hamsters) -> None:
    balls = [Ball(hamster.player, table.hex_of(hamster), as_hex(hamster.velocity)) for hamster in table.on_ice]
    bruised: set[str] = set()
    for beat, happening in slide(balls, table.board, table.state.options.top_speed):
        if isinstance(happening, Entry):
            _enter(table, beat, happening.ball, happening.from_)
        elif isinstance(happening, Clash):
            table.tell(_collision(table, beat, happening.balls, happening.rule))
            _bruise(table, beat, happening.balls, bruised)
        else:
            table.tell(_hindrance(table, beat, happening))
    for ball in balls:
        table.hamster(ball.player).velocity = as_vector(ball.velocity)


def _enter(table: Hamsters, beat: int, ball: Ball, left: Hex) -> None:
    player, hamster, names = ball.player, table.hamster(ball.player), table.board.names
    at = hamster.at = names[ball.at]
    table.tell(Moved(rule=Rule.MOVE_BEATS, beat=beat, player=player, from_=names[left], to=at))
    if table.state.bursts or table.state.mines:
        meet_bursts(table, hamster, beat)
        meet_mines(table, hamster, beat)
    if ball.fallen:
        _fall(table, beat, hamster, [name for name in table.state.players if name in ball.shovers])
    elif at in table.board.pads and (token := next((token for token in table.state.tokens if token.at == at), None)):
        table.state.tokens.remove(token)
        hamster.powerups.append(token.powerup)
        table.tell(PickedUp(rule=Rule.POWERUP_GAIN, beat=beat, player=player, at=at, powerup=token.powerup))


def _fall(table: Hamsters, beat: int, hamster: Hamster, shovers: list[str]) -> None:
    player, at = hamster.player, hamster.at
    hamster.status = "fallen"
    credit(table, hamster, shovers)
    table.tell(Fell(rule=Rule.TERRAIN_PIT_ENTRY, beat=beat, player=player, at=at, by=shovers))


def _bruise(table: Hamsters, beat: int, group: list[Ball], bruised: set[str]) -> None:
    if damage := table.state.options.collision_damage:
        players = [ball.player for ball in group]
        for player in players:
            if player not in bruised:
                bruised.add(player)
                others = [other for other in players if other != player]
                hurt(table, table.hamster(player), damage, "collision", others, Rule.COLLISION_NO_DAMAGE, beat)


def _collision(table: Hamsters, beat: int, group: list[Ball], rule: Rule) -> Collided:
    names = table.board.names
    rebounds = [
        Rebound(player=ball.player, at=names[ball.at], aim=names[ball.aim], velocity=as_vector(ball.velocity))
        for ball in group
    ]
    at = rebounds[0].aim if all(ball.aim == group[0].aim for ball in group) else None
    return Collided(rule=rule, beat=beat, at=at, hamsters=rebounds)


def _hindrance(table: Hamsters, beat: int, happening: Bounce | Push | Wait | Lapse) -> Event:
    ball = happening.ball
    player, at, velocity = ball.player, table.board.names[ball.at], as_vector(ball.velocity)
    match happening:
        case Bounce(step=step):
            wall = HEADING[step]
            return Bounced(rule=Rule.TERRAIN_WALL, beat=beat, player=player, at=at, direction=wall, velocity=velocity)
        case Push():
            way = HEADING[table.board.pushers[ball.at]]
            return Pushed(rule=Rule.TERRAIN_PUSHER, beat=beat, player=player, at=at, direction=way, velocity=velocity)
        case Wait():
            return Waited(rule=Rule.COLLISION_WAIT, beat=beat, player=player, at=at)
    text = f"After {beat} beats {player} stays on {at}, with {counted(len(ball.steps), 'step')} unspent."
    return Lapsed(rule=Rule.COLLISION_BEAT_LIMIT, text=text, beat=beat, player=player, at=at)
