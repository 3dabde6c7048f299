"""Damage, death, the Spawn that a dead hunter brings, and changing sides."""

from tabletop_referee import ActionRule
from tabletop_referee.toolkit import spaced
from tabletop_schemas.xenohunters.actions import ChooseSide
from tabletop_schemas.xenohunters.events import ChoseSide, Died, SpawnGranted, Wounded
from tabletop_schemas.xenohunters.state import Character, SideQuestion

from ..board import spawn_ids
from ..position import Xenohunters, is_visible
from ..rules import Rule
from .decks import discard


def wound(game: Xenohunters, victim: Character, amount: int, cause: str) -> None:
    sheet, armour = game.sheet(victim), victim.armour or 0
    absorbed = min(armour, amount)
    victim.armour = armour - absorbed or None
    victim.damage = min(victim.damage + amount - absorbed, sheet.health)
    saved, left = f" ({absorbed} absorbed)" if absorbed else "", sheet.health - victim.damage
    game.tell(
        Wounded(
            rule=Rule.COMBAT_DAMAGE,
            text=f"{sheet.name} takes {amount - absorbed} damage{saved}, and has {left} health.",
            character=victim.id,
            amount=amount,
            absorbed=absorbed,
            damage=victim.damage,
        )
    )
    if not left:
        kill(game, victim, cause)


def kill(game: Xenohunters, victim: Character, cause: str) -> None:
    remove(game, victim, cause)
    if game.is_hunter(victim):
        _grant_spawn(game, victim)
        if not any(hunter.player == victim.player for hunter in game.hunters):
            game.state.pending.append(SideQuestion(player=victim.player))


def remove(game: Xenohunters, victim: Character, cause: str) -> None:
    rule = Rule.DEATH_HUNTER if game.is_hunter(victim) else Rule.DEATH_XENO
    at = victim.at if is_visible(victim) else None
    text = f"{game.name(victim)} dies ({spaced(cause)})."
    game.tell(Died(rule=rule, text=text, character=victim.id, cause=cause, at=at))
    discard(game, victim, list(victim.hand), rule)
    victim.status, victim.at, victim.last_seen = "dead", None, []
    victim.armour, victim.focused, victim.crowded = None, False, False


def spawn_of(game: Xenohunters, hunter: Character) -> list[str]:
    return spawn_ids(game.board.hunters[hunter.id].colour)


def _grant_spawn(game: Xenohunters, hunter: Character) -> None:
    state, player, names = game.state, game.alien.player, spawn_of(game, hunter)
    brood = [Character(id=name, player=player, status="unhatched", damage=0, actions=0) for name in names]
    if state.phase == "hunters":
        for spawn in brood:
            spawn.actions = game.sheet(spawn).actions
    state.characters = game.in_roster_order([*state.characters, *brood])
    text = f"{game.name(hunter)}'s death gives {player} {len(names)} more Spawn to hatch."
    game.tell(SpawnGranted(rule=Rule.DEATH_NEW_SPAWN, text=text, player=player, characters=names))


def apply_choice(game: Xenohunters, choice: ChooseSide) -> None:
    state, player = game.state, choice.player
    del state.pending[0]
    names: list[str] = []
    text = f"{player} stays with the hunters, and watches."
    if choice.side == "xenos":
        names = [name for hunter in state.characters if hunter.player == player for name in spawn_of(game, hunter)]
        for name in names:
            game.character(name).player = player
        text = f"{player} goes over to the Xenos, with {len(names)} Spawn."
    game.tell(ChoseSide(rule=Rule.DEATH_CHANGE_SIDES, text=text, player=player, side=choice.side, characters=names))


CHOOSE_SIDE = ActionRule(ChooseSide, apply_choice, asked=True)
