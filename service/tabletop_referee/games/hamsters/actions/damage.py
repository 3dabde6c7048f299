"""Losing hit points, and who gets the credit."""

from tabletop_referee.toolkit import listed
from tabletop_schemas.hamsters.events import Damaged, Weapon
from tabletop_schemas.hamsters.state import Hamster

from ..position import Hamsters
from ..rules import Rule

MINE_DAMAGE = 1
BURST_DAMAGE = 4


def hurt(
    game: Hamsters, victim: Hamster, damage: int, weapon: Weapon, by: list[str], rule: Rule, beat: int | None = None
) -> None:
    victim.hp = max(victim.hp - damage, 0)
    credit(game, victim, by)
    source = f"a collision with {listed(by)}" if weapon == "collision" else f"{listed(by)}'s {weapon}"
    game.tell(
        Damaged(
            rule=rule,
            text=f"{victim.player} takes {damage} from {source}, and has {victim.hp} HP left.",
            beat=beat,
            player=victim.player,
            at=victim.at,
            weapon=weapon,
            by=by,
            damage=damage,
            hp=victim.hp,
        )
    )


def credit(game: Hamsters, victim: Hamster, players: list[str]) -> None:
    victim.hurt_by = [player for player in game.state.players if player in victim.hurt_by or player in players]


def meet_bursts(game: Hamsters, hamster: Hamster, beat: int | None = None) -> None:
    for burst in [burst for burst in game.state.bursts if burst.at == hamster.at]:
        game.state.bursts.remove(burst)
        hurt(game, hamster, BURST_DAMAGE, "burst", [burst.owner], Rule.POWERUP_QUAD_HIT, beat)


def meet_mines(game: Hamsters, hamster: Hamster, beat: int) -> None:
    for mine in [mine for mine in game.state.mines if mine.at == hamster.at]:
        game.state.mines.remove(mine)
        hurt(game, hamster, MINE_DAMAGE, "mine", [mine.owner], Rule.POWERUP_MINE, beat)
