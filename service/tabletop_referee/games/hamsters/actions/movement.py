"""The movement phase: what each beat of the slide does to the hamsters, and how it is told."""

from tabletop_referee.toolkit import Hex, counted, listed
from tabletop_schemas.hamsters.events import Bounced, Collided, Fell, Lapsed, Moved, PickedUp, Pushed, Rebound, Waited
from tabletop_schemas.hamsters.state import Hamster

from ..position import Hamsters
from ..rules import Rule
from ..vectors import HEADING, as_hex, as_vector, spoken
from .collisions import Ball, Bounce, Clash, Entry, Lapse, Push, Wait, slide
from .lasers import credit, hurt, meet_bursts, meet_mines


def move_all(game: Hamsters) -> None:
    balls = [Ball(hamster.player, game.hex_of(hamster), as_hex(hamster.velocity)) for hamster in game.on_ice]
    bruised: set[str] = set()
    for beat, happening in slide(balls, game.board, game.state.options.top_speed):
        match happening:
            case Entry(ball, left):
                _enter(game, beat, ball, left)
            case Clash(group, rule):
                _tell_collision(game, beat, group, rule)
                _bruise(game, beat, group, bruised)
            case _ if not game.is_watched:
                continue
            case Bounce(ball, step):
                _tell_bounce(game, beat, ball, step)
            case Wait(ball):
                player, at = ball.player, game.board.names[ball.at]
                text = f"{player} waits a beat on {at}."
                game.tell(Waited(rule=Rule.COLLISION_WAIT, text=text, beat=beat, player=player, at=at))
            case Push(ball):
                _tell_push(game, beat, ball)
            case Lapse(ball):
                player, at = ball.player, game.board.names[ball.at]
                text = f"After {beat} beats {player} stays on {at}, with {counted(len(ball.steps), 'step')} unspent."
                game.tell(Lapsed(rule=Rule.COLLISION_BEAT_LIMIT, text=text, beat=beat, player=player, at=at))
    for ball in balls:
        game.hamster(ball.player).velocity = as_vector(ball.velocity)


def _enter(game: Hamsters, beat: int, ball: Ball, left: Hex) -> None:
    player, hamster, names = ball.player, game.hamster(ball.player), game.board.names
    at = hamster.at = names[ball.at]
    if game.is_watched:
        text = f"{player} slides to {at}."
        game.tell(Moved(rule=Rule.MOVE_BEATS, text=text, beat=beat, player=player, from_=names[left], to=at))
    if game.state.bursts or game.state.mines:
        meet_bursts(game, hamster, beat)
        meet_mines(game, hamster, beat)
    if ball.fallen:
        _fall(game, beat, hamster, [name for name in game.state.players if name in ball.shovers])
    elif at in game.board.pads and (token := next((token for token in game.state.tokens if token.at == at), None)):
        game.state.tokens.remove(token)
        hamster.powerups.append(token.powerup)
        text = f"{player} takes the {token.powerup.replace('-', ' ')} from {at}."
        game.tell(PickedUp(rule=Rule.POWERUP_GAIN, text=text, beat=beat, player=player, at=at, powerup=token.powerup))


def _fall(game: Hamsters, beat: int, hamster: Hamster, shovers: list[str]) -> None:
    player, at = hamster.player, hamster.at
    hamster.status = "fallen"
    credit(game, hamster, shovers)
    text = f"{player} falls into the pit on {at}{f', shoved by {listed(shovers)}' if shovers else ''}."
    game.tell(Fell(rule=Rule.TERRAIN_PIT_ENTRY, text=text, beat=beat, player=player, at=at, by=shovers))


def _bruise(game: Hamsters, beat: int, group: list[Ball], bruised: set[str]) -> None:
    if damage := game.state.options.collision_damage:
        players = [ball.player for ball in group]
        for player in players:
            if player not in bruised:
                bruised.add(player)
                others = [other for other in players if other != player]
                hurt(game, game.hamster(player), damage, "collision", others, Rule.COLLISION_NO_DAMAGE, beat)


def _tell_collision(game: Hamsters, beat: int, group: list[Ball], rule: Rule) -> None:
    names = game.board.names
    rebounds = [
        Rebound(player=ball.player, at=names[ball.at], aim=names[ball.aim], velocity=as_vector(ball.velocity))
        for ball in group
    ]
    at = rebounds[0].aim if all(ball.aim == group[0].aim for ball in group) else None
    outcome = "; ".join(f"{ball.player} is at {spoken(ball.velocity)}" for ball in group)
    text = f"{listed(ball.player for ball in group)} collide {f'at {at}' if at else 'head-on'}: {outcome}."
    game.tell(Collided(rule=rule, text=text, beat=beat, at=at, hamsters=rebounds))


def _tell_bounce(game: Hamsters, beat: int, ball: Ball, step: Hex) -> None:
    at, direction = game.board.names[ball.at], HEADING[step]
    game.tell(
        Bounced(
            rule=Rule.TERRAIN_WALL,
            text=f"{ball.player} bounces off the wall {direction} of {at}, and is at {spoken(ball.velocity)}.",
            beat=beat,
            player=ball.player,
            at=at,
            direction=direction,
            velocity=as_vector(ball.velocity),
        )
    )


def _tell_push(game: Hamsters, beat: int, ball: Ball) -> None:
    at = game.board.names[ball.at]
    game.tell(
        Pushed(
            rule=Rule.TERRAIN_PUSHER,
            text=f"The pusher on {at} throws {ball.player} {spoken(ball.velocity)}.",
            beat=beat,
            player=ball.player,
            at=at,
            direction=HEADING[game.board.pushers[ball.at]],
            velocity=as_vector(ball.velocity),
        )
    )
