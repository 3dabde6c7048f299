"""A sentence for each event."""

from tabletop_referee import Event
from tabletop_referee.toolkit import listed, spaced
from tabletop_schemas.hamsters import events
from tabletop_schemas.hamsters.state import Vector

from .position import WANTED, Hamsters
from .rules import Rule
from .vectors import as_hex, motion, spoken


def narrate(table: Hamsters, event: Event) -> str:
    match event:
        case events.Dealt(at=at, powerup=powerup):
            return f"The pad on {at} gets the {spaced(powerup)}."
        case events.Asked(turn=turn, players=players, phase=phase):
            return f"Turn {turn}: {listed(players)} must choose {WANTED[phase]}."
        case events.Sloped(player=player, at=at, direction=direction):
            return f"The slope on {at} pulls {player} 1 {direction}."
        case events.Pushed(player=player, at=at, velocity=velocity):
            return f"The pusher on {at} throws {player} {spoken(as_hex(velocity))}."
        case events.Collided(at=at, hamsters=group):
            outcome = "; ".join(f"{each.player} is {_motion(each.velocity)}" for each in group)
            return f"{listed(each.player for each in group)} collide {f'at {at}' if at else 'head-on'}: {outcome}."
        case events.BurstMoved(player=player, from_=start, to=to, direction=direction):
            return f"{player}'s burst flies {direction} from {start} {f'to {to}' if to else 'into a wall'}."
    return f"{getattr(event, 'player', '')} {_on_the_move(event) or _in_the_fight(table, event)}."


def _on_the_move(event: Event) -> str | None:
    match event:
        case events.Answered(phase=phase):
            return f"has chosen {WANTED[phase]}"
        case events.Revealed(size=size, direction=direction, cleats=cleats, brakes=brakes, drop_mine=mine):
            used = [name for name, chosen in (("cleats", cleats), ("brakes", brakes), ("a mine", mine)) if chosen]
            thrust = f"{size + cleats} {direction}" if direction else "no acceleration"
            return f"programmed {thrust}{f', with {listed(used)}' if used else ''}"
        case events.MineDropped(at=at):
            return f"drops a mine on {at}"
        case events.Accelerated(rule=Rule.POWERUP_BRAKES):
            return "brakes to a stop"
        case events.Accelerated(velocity=velocity):
            return f"is {'now' if event.rule == Rule.ACCEL_ADD else 'still'} {_motion(velocity)}"
        case events.Moved(to=to):
            return f"slides to {to}"
        case events.Bounced(at=at, direction=direction, velocity=velocity):
            return f"bounces off the wall {direction} of {at}, and is {_motion(velocity)}"
        case events.Waited(at=at):
            return f"waits a beat on {at}"
        case events.PickedUp(at=at, powerup=powerup):
            return f"takes the {spaced(powerup)} from {at}"
        case events.Fell(at=at, by=by):
            return f"falls into the pit on {at}{f', shoved by {listed(by)}' if by else ''}"
    return None


def _in_the_fight(table: Hamsters, event: Event) -> str:
    match event:
        case events.Fired(target=target):
            return f"shoots {target}"
        case events.Held():
            return "holds fire"
        case events.Damaged(damage=damage, weapon=weapon, by=by, hp=hp):
            source = f"a collision with {listed(by)}" if weapon == "collision" else f"{listed(by)}'s {weapon}"
            return f"takes {damage} from {source}, and has {hp} HP left"
        case events.Faced(player=player, direction=direction):
            return f"{'still faces' if direction == table.hamster(player).facing else 'turns to face'} {direction}"
        case events.Died(at=at):
            return f"dies in the pit on {at}" if event.rule == Rule.TERRAIN_PIT_KILLS else "has no HP left, and dies"
        case events.Scored(points=points, target=target):
            return f"scores {points} points for {target}"
    raise NotImplementedError(event)


def _motion(velocity: Vector) -> str:
    return motion(as_hex(velocity))
