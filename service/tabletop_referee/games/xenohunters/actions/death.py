"""Damage, death, the Spawn that a dead hunter brings, and changing sides."""

from tabletop_referee import action
from tabletop_schemas.xenohunters.actions import ChooseSide
from tabletop_schemas.xenohunters.events import ChoseSide, Died, SpawnGranted, Wounded
from tabletop_schemas.xenohunters.state import Character, SideQuestion

from ..board import spawn_ids
from ..position import Xenohunters, is_visible
from ..rules import Rule
from .decks import discard


def wound(table: Xenohunters, victim: Character, amount: int, cause: str) -> None:
    sheet, armour = table.sheet(victim), victim.armour or 0
    absorbed = min(armour, amount)
    victim.armour = armour - absorbed or None
    victim.damage = min(victim.damage + amount - absorbed, sheet.health)
    rule = Rule.COMBAT_DAMAGE
    table.tell(Wounded(rule=rule, character=victim.id, amount=amount, absorbed=absorbed, damage=victim.damage))
    if victim.damage == sheet.health:
        kill(table, victim, cause)


def kill(table: Xenohunters, victim: Character, cause: str) -> None:
    remove(table, victim, cause)
    if table.is_hunter(victim):
        _grant_spawn(table, victim)
        if not any(hunter.player == victim.player for hunter in table.hunters):
            table.state.pending.append(SideQuestion(player=victim.player))


def remove(table: Xenohunters, victim: Character, cause: str) -> None:
    rule = Rule.DEATH_HUNTER if table.is_hunter(victim) else Rule.DEATH_XENO
    at = victim.at if is_visible(victim) else None
    table.tell(Died(rule=rule, character=victim.id, cause=cause, at=at))
    discard(table, victim, list(victim.hand), rule)
    victim.status, victim.at, victim.last_seen = "dead", None, []
    victim.armour, victim.focused, victim.crowded = None, False, False


def spawn_of(table: Xenohunters, hunter: Character) -> list[str]:
    return spawn_ids(table.board.hunters[hunter.id].colour)


def _grant_spawn(table: Xenohunters, hunter: Character) -> None:
    state, player, names = table.state, table.alien.player, spawn_of(table, hunter)
    brood = [Character(id=name, player=player, status="unhatched", damage=0, actions=0) for name in names]
    if state.phase == "hunters":
        for spawn in brood:
            spawn.actions = table.sheet(spawn).actions
    state.characters = table.in_roster_order([*state.characters, *brood])
    table.tell(SpawnGranted(rule=Rule.DEATH_NEW_SPAWN, player=player, characters=names))


@action(ChooseSide, asked=True)
def choose_side(table: Xenohunters, choice: ChooseSide) -> None:
    state, player = table.state, choice.player
    del state.pending[0]
    names: list[str] = []
    if choice.side == "xenos":
        names = [name for hunter in state.characters if hunter.player == player for name in spawn_of(table, hunter)]
        for name in names:
            table.character(name).player = player
    table.tell(ChoseSide(rule=Rule.DEATH_CHANGE_SIDES, player=player, side=choice.side, characters=names))
