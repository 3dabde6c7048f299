"""Whether a posted state makes sense."""

from collections import Counter

from tabletop_referee import Impossible
from tabletop_referee.toolkit import counted, flag, listed, require_distinct, require_players, rests_on, separately
from tabletop_schemas.hamsters.components import PowerUp
from tabletop_schemas.hamsters.state import Hamster

from .actions.turn import POINTS_PER_DEATH
from .position import Hamsters
from .rules import Rule
from .vectors import as_hex


def validate(table: Hamsters) -> None:
    separately(_validate_hamsters, table)
    separately(_validate_litter, table)
    separately(_validate_supply, table)
    separately(_validate_phase, table)


def _validate_hamsters(table: Hamsters) -> None:
    state = table.state
    if [hamster.player for hamster in state.hamsters] != state.players:
        reason = f"There must be one hamster each for {listed(state.players)}, in that order."
        flag("/hamsters", reason, Rule.SETUP_ONE_HAMSTER)
    for index, hamster in enumerate(state.hamsters):
        separately(_validate_place, table, hamster, f"/hamsters/{index}")
        separately(_validate_life, table, hamster, f"/hamsters/{index}")
    taken = (hamster.at if hamster.status == "alive" else None for hamster in state.hamsters)
    require_distinct(taken, "/hamsters/{}/at", Rule.COLLISION_SAME_SPACE)
    deaths = sum(hamster.status == "dead" for hamster in state.hamsters)
    if (points := sum(hamster.points for hamster in state.hamsters)) > POINTS_PER_DEATH * deaths:
        reason = f"{counted(deaths, 'death')} cannot have given {counted(points, 'point')}."
        flag("/hamsters", reason, Rule.SCORE_SPLIT)


def _validate_place(table: Hamsters, hamster: Hamster, place: str) -> None:
    at, top_speed = hamster.at, table.state.options.top_speed
    if at not in table.board.hexes:
        flag(f"{place}/at", table.board.obstacle(at), Rule.TERRAIN_WALL)
    elif hamster.status != "dead" and (in_pit := table.hex_of(hamster) in table.board.pits) != (
        hamster.status == "fallen"
    ):
        reason = f"{at} is {'a' if in_pit else 'no'} pit, so {hamster.player} cannot be {hamster.status} there."
        flag(f"{place}/at", reason, Rule.TERRAIN_PIT_ENTRY)
    if (speed := as_hex(hamster.velocity).length) > top_speed:
        flag(f"{place}/velocity", f"Top speed is {top_speed}, not {speed}.", Rule.SPEED_TOP)


def _validate_life(table: Hamsters, hamster: Hamster, place: str) -> None:
    state, player = table.state, hamster.player
    if hamster.died_in and (hamster.status != "dead" or hamster.died_in > state.turn - (not table.finished)):
        reason = f"{player} is {hamster.status} in turn {state.turn}, and cannot have died in turn {hamster.died_in}."
        flag(f"{place}/died_in", reason, Rule.DEATH_CHECK)
    if state.phase in ("program", "over"):
        if hamster.status == "fallen" or (hamster.status == "alive" and not hamster.hp):
            flag(f"{place}/status", f"{player} would have died in the last death check.", Rule.DEATH_CHECK)
        if hamster.hurt_by:
            flag(f"{place}/hurt_by", "Credit for damage lapses when a turn ends.", Rule.SCORE_SPLIT)
    may_linger = table.rules_version >= 2 and state.phase != "program" and not (table.finished and table.survivors)
    if player in state.resigned and hamster.status != "dead" and not may_linger:
        flag(f"{place}/status", f"{player} has resigned, and so has left the ice.", Rule.WIN_RESIGN)
    require_players(state.players, hamster.hurt_by, f"{place}/hurt_by/{{}}")
    require_distinct(hamster.hurt_by, f"{place}/hurt_by/{{}}")


def _validate_litter(table: Hamsters) -> None:
    state, board = table.state, table.board
    require_distinct((token.at for token in state.tokens), "/tokens/{}/at", Rule.POWERUP_GAIN)
    for index, token in enumerate(state.tokens):
        if token.at not in board.pads:
            flag(f"/tokens/{index}/at", f"{token.at} is not a pad.", Rule.POWERUP_GAIN)
    require_players(state.players, (mine.owner for mine in state.mines), "/mines/{}/owner")
    require_players(state.players, (burst.owner for burst in state.bursts), "/bursts/{}/owner")
    for index, mine in enumerate(state.mines):
        if reason := board.obstacle(mine.at):
            flag(f"/mines/{index}/at", reason, Rule.POWERUP_MINE_TIMING)
    for index, burst in enumerate(state.bursts):
        if burst.at not in board.hexes:
            flag(f"/bursts/{index}/at", board.obstacle(burst.at), Rule.POWERUP_QUAD_FLIGHT)
        elif any(hamster.at == burst.at for hamster in table.on_ice):
            reason = f"The burst would have hit the hamster on {burst.at}."
            flag(f"/bursts/{index}/at", reason, Rule.POWERUP_QUAD_HIT)


def _validate_supply(table: Hamsters) -> None:
    state = table.state
    lists = {"/tokens": [token.powerup for token in state.tokens]}
    lists |= {f"/hamsters/{index}/powerups": hamster.powerups for index, hamster in enumerate(state.hamsters)}
    lists |= {"/mines": [PowerUp.MINE] * len(state.mines), "/bursts": [PowerUp.QUAD_LASERS] * len(state.bursts)}
    seen: Counter[PowerUp] = Counter()
    for pointer, powerups in lists.items():
        for powerup in powerups:
            if not state.options.powerups:
                raise Impossible(pointer, "This game is played without power-ups.", Rule.POWERUP_GAIN)
            seen[powerup] += 1
            if seen[powerup] == (supply := table.board.supply[powerup]) + 1:
                reason = f"This arena has {counted(supply, f'{powerup} token')}, on pads, held and in use together."
                flag(pointer, reason, Rule.POWERUP_GAIN)


def _validate_phase(table: Hamsters) -> None:
    state = table.state
    if state.turn > table.last_turn:
        flag("/turn", f"The game ends after turn {table.last_turn}.", Rule.WIN_TURN_LIMIT)
    rests_on("/hamsters", "/turn", "/resigned")
    if not table.finished:
        if sum(hamster.status != "dead" and hamster.player in table.playing for hamster in state.hamsters) < 2:
            flag("/phase", "With fewer than two hamsters left, the phase is over.", Rule.WIN_LAST_ALIVE)
        elif not table.to_act:
            flag("/phase", f"Nobody is left to answer in the {state.phase} phase.", Rule.TURN_PHASES)
    elif not table.about_to_end:
        reason = f"The game is not over: {len(table.on_ice)} hamsters are alive in turn {state.turn}."
        flag("/phase", reason, Rule.WIN_LAST_ALIVE)
    elif not table.on_ice and len(table.last_to_die) < (1 if state.resigned else 2):
        reason = f"With nobody alive, two or more must have died in turn {state.turn}."
        flag("/hamsters", reason, Rule.WIN_TIE)
