"""HamstersOnIce in the players' words."""

from collections.abc import Iterator

from tabletop_referee import Sight
from tabletop_referee.toolkit import (
    Description,
    GlossaryEntry,
    Guide,
    Role,
    SeatRole,
    counted,
    listed,
    sentence,
    sentences,
    spaced,
)
from tabletop_schemas.hamsters.actions import Answer, Fire, Program
from tabletop_schemas.hamsters.components import PowerUp
from tabletop_schemas.hamsters.state import HIT_POINTS, Hamster, View

from .actions.collisions import PUSHER_SPEED, Ball, Bounce, Entry, Push, slide
from .actions.lasers import BURST_DAMAGE, MINE_DAMAGE, shot_damage
from .actions.program import LARGEST_SIZE, cooldown_left, thrust, units
from .actions.turn import POINTS_PER_DEATH
from .board import Board
from .bot.foresight import Rink
from .position import Hamsters, turning_allowance
from .vectors import REST, as_hex, motion
from .view import as_known

TOPICS = {
    "program": "Programs",
    "accel": "Acceleration and speed",
    "speed": "Acceleration and speed",
    "move": "Sliding",
    "collision": "Collisions",
    "laser": "Lasers",
    "reorient": "Turning",
    "powerup": "Power-ups",
    "death": "Death and points",
    "score": "Death and points",
}
_ON_THE_WAY: dict[type, str] = {Bounce: "bounce off a wall", Push: "ride a pusher"}
_CHOICES = {"program": "an acceleration", "fire": "whether to fire", "face": "which way to face"}


def describe(sight: Sight[View, Board], action: Answer) -> Description:
    table = as_known(sight.view, sight.board)
    hamster = table.hamster(action.player)
    if isinstance(action, Program):
        return _program(table, hamster, action)
    if isinstance(action, Fire):
        return _fire(table, hamster, action)
    way = action.direction or hamster.facing
    label = f"{'Keep facing' if way == hamster.facing else 'Turn to face'} {way}"
    return Description(label=label, group="Face", choice=way.value)


def _program(table: Hamsters, hamster: Hamster, program: Program) -> Description:
    rink, at = Rink(table.board, table.state.options.top_speed), table.hex_of(hamster)
    velocity = REST if program.brakes else rink.launch(at, as_hex(hamster.velocity), thrust(program))
    ball = Ball(hamster.player, at, velocity)
    met = [(type(happening), ball.at) for _, happening in slide([ball], *rink)]
    cooldown, end = cooldown_left(hamster.cooldown, program.size), table.board.names[ball.at]
    entered = {table.board.names[place] for kind, place in met if kind is Entry}
    mines = sum(mine.at in entered for mine in table.state.mines) + (program.drop_mine and hamster.at in entered)
    damage = mines * MINE_DAMAGE + sum(burst.at in entered for burst in table.state.bursts) * BURST_DAMAGE
    taken = [spaced(token.powerup) for token in table.state.tokens if token.at in entered]

    results = list(dict.fromkeys(_ON_THE_WAY[kind] for kind, _ in met if kind in _ON_THE_WAY))
    results += [f"fall into the pit on {end}" if ball.fallen else f"{'slide to' if entered else 'stay on'} {end}"]
    if not ball.fallen:
        results += [f"take {damage} damage"] * bool(damage) + [f"pick up the {listed(taken)}"] * bool(taken)
        results += [f"cool down for {counted(cooldown, 'turn')}"] * bool(program.size and cooldown)
        # After a straight slide, its two ends already tell the velocity.
        results += [f"end up {motion(ball.velocity)}"] * (at.plus(ball.velocity) != ball.at)
    warning = sentences(
        ball.fallen and f"Unless something knocks it aside, your hamster dies in the pit on {end}.",
        not ball.fallen and damage >= hamster.hp and "That damage kills your hamster.",
        not ball.fallen
        and not taken
        and _is_doomed(table, hamster, program, ball, cooldown)
        and "Unless something knocks it aside, your hamster cannot keep out of a pit after this.",
        program.brakes and "This uses up your brakes.",
        program.drop_mine and "This uses up your mine.",
    )
    extras = " with cleats" * program.cleats + " and drop a mine" * program.drop_mine
    if not program.direction:
        label = f"{'Brake' if program.brakes else 'Coast'}{extras}: {listed(results)}"
        return Description(label=label, warning=warning or None)
    push = f"{units(program)} {program.direction}"
    return Description(
        label=f"Accelerate {push}{extras}: {listed(results)}",
        warning=warning or None,
        group=f"Accelerate{extras}",
        choice=f"{push}: {listed(results)}",
    )


def _is_doomed(table: Hamsters, hamster: Hamster, program: Program, ball: Ball, cooldown: int) -> bool:
    """Foresight knows neither power-ups nor the turn limit, so with either in reach nothing is foretold."""
    can_cheat = PowerUp.CLEATS in hamster.powerups or hamster.powerups.count(PowerUp.BRAKES) > program.brakes
    if can_cheat or table.state.turn + cooldown + 2 > table.last_turn:
        return False
    return not Rink(table.board, table.state.options.top_speed).is_safe(ball.at, ball.velocity, cooldown)


def _fire(table: Hamsters, shooter: Hamster, fire: Fire) -> Description:
    if fire.quad:
        label = f"Fire the quad lasers {shooter.facing}: {BURST_DAMAGE} damage to the first hamster hit"
        return Description(label=label, warning="This uses up your quad lasers.")
    if fire.target:
        damage, hp = shot_damage(shooter), table.hamster(fire.target).hp
        return Description(label=f"Shoot {fire.target}: {damage} damage, leaving {max(hp - damage, 0)} HP")
    return Description(label="Hold fire")


def guide(sight: Sight[View, Board]) -> Guide:
    table = as_known(sight.view, sight.board)
    state, options = table.state, table.state.options
    waiting = [player for player in table.asked if player not in sight.view.answered]
    turns = (f"{60 * turning_allowance(size, options.reorientation)}" for size in range(LARGEST_SIZE + 1))
    among = " among those who have hurt another, and a tie is a draw" if table.rules_version >= 2 else ""
    return Guide(
        goal=sentences(
            "Be the last hamster alive: laser the others, or shove them into pits.",
            options.turn_limit and f"After turn {options.turn_limit}, the most HP wins{among}.",
        ),
        roles=[Role(name="Hamster", text=f"Starts with {HIT_POINTS} HP and a laser, and plays against all others.")],
        seats=[SeatRole(role="Hamster", plays=f"hamster {seat}") for seat in range(1, len(state.players) + 1)],
        turn=[
            f"Everyone chooses in secret to coast, or to accelerate by 1 to {LARGEST_SIZE} in any direction. After "
            f"accelerating by 2 you must coast for {counted(cooldown_left(0, 2), 'turn')}, and after 3 for "
            f"{cooldown_left(0, 3)}.",
            f"That adds to your velocity, up to {options.top_speed} hexes a turn. Ice never slows you down.",
            "All slide at once. The hex that a choice names is where you end the turn if nobody gets in the way.",
            "Hamsters that collide swap velocities"
            + (f", and lose {options.collision_damage} HP." if options.collision_damage else ", and take no harm."),
            "You may then shoot a hamster next to you, straight ahead or one hex to either side, for 1 damage.",
            f"Last, you may turn. After accelerating by 0, 1, 2 or 3, you turn up to {listed(turns, 'or')} degrees.",
            f"A hamster with no HP dies. Those who hurt it that turn share {POINTS_PER_DEATH} points, which decide "
            "the game if the last hamsters die together.",
        ],
        glossary=[*_hamsters(table), *_terrain(table), *_powerups(table)],
        status=f"{listed(waiting)} {'chooses' if len(waiting) == 1 else 'choose'} {_CHOICES.get(state.phase)}.",
    )


def _hamsters(table: Hamsters) -> Iterator[GlossaryEntry]:
    for seat, hamster in enumerate(table.state.hamsters, 1):
        facts = [
            f"{hamster.hp} HP",
            motion(as_hex(hamster.velocity)),
            f"facing {hamster.facing}",
            *[f"cooling down for {counted(hamster.cooldown, 'turn')}"] * bool(hamster.cooldown),
            *[f"with {listed(map(spaced, hamster.powerups))}"] * bool(hamster.powerups),
        ]
        standing = facts if hamster.status == "alive" else ["out of the game"]
        yield GlossaryEntry(
            term=f"Hamster {seat}",
            topic="Hamsters",
            text=f"Starts with {HIT_POINTS} HP. Its arrow is its velocity. Its laser covers the 3 hexes in front.",
            now=", ".join([f"{hamster.player}'s", *standing, counted(hamster.points, "point")]),
            pieces=[hamster.player],
        )


def _terrain(table: Hamsters) -> Iterator[GlossaryEntry]:
    texts = {
        "ice": "A hamster slides over it without slowing.",
        "wall": "A hamster bounces off it unhurt, as off the arena's edge. It stops a burst.",
        "pit": "A hamster that enters it dies, however fast it is going.",
        "slope": "A hamster that starts the turn here gains 1 of velocity the way that it points.",
        "pusher": f"Throws a hamster {PUSHER_SPEED} hexes the way that it points. It keeps that speed.",
        "pad": "The first hamster to enter takes the power-up here." if table.state.options.powerups else "Plain ice.",
    }
    for terrain, text in texts.items():
        if cells := [place.name for place, tile in table.board.tiles.items() if tile.terrain == terrain]:
            yield GlossaryEntry(term=terrain.title(), topic="Terrain", text=text, cells=cells)


def _powerups(table: Hamsters) -> Iterator[GlossaryEntry]:
    state = table.state
    texts = {
        PowerUp.CLEATS: "Add 1 to any acceleration, even while you cool down. You keep them.",
        PowerUp.DOUBLE_LASERS: "Your shots do 2 damage. You keep them.",
        PowerUp.QUAD_LASERS: "Once, in place of a shot, fire a burst straight ahead. It flies 1 hex a turn, and does "
        f"{BURST_DAMAGE} damage to the first hamster that it meets, even yours.",
        PowerUp.BRAKES: "Once, stop dead in place of accelerating.",
        PowerUp.MINE: f"Once, drop it as you set off. It does {MINE_DAMAGE} damage to the next hamster to enter its "
        "hex, even yours.",
    }
    in_use = {PowerUp.MINE: [mine.at for mine in state.mines], PowerUp.QUAD_LASERS: [each.at for each in state.bursts]}
    for powerup, text in texts.items():
        if state.options.powerups and powerup in table.board.tokens:
            yield GlossaryEntry(
                term=sentence(spaced(powerup)),
                topic="Power-ups",
                text=text,
                pieces=[hamster.player for hamster in table.on_ice if powerup in hamster.powerups],
                cells=[*(token.at for token in state.tokens if token.powerup == powerup), *in_use.get(powerup, ())],
            )
