"""Prints the tables of docs/balance.md. Run it as `python -m scripts.balance [PART]...`."""

from collections import Counter
from collections.abc import Callable
from math import ceil
from typing import NamedTuple

import click

from tabletop_referee.analysis.bots import suggest
from tabletop_referee.analysis.intervals import wilson_interval
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Seeded
from tabletop_referee.engine.paths import distances
from tabletop_referee.engine.table import Table
from tabletop_referee.games.xenohunters.board import BOARDS, UNSHIELDED
from tabletop_referee.registry import GAMES
from tabletop_schemas.game import Resign
from tabletop_schemas.requests import NewRequest

BEST_DEAL = {
    "warlord": ["shotgun", "railgun", "railgun", "combat-armour"],
    "armature": ["search-ai", "teleporter", "search-ai", "teleporter"],
    "ironclad": ["bomb", "detonator", "bomb", "detonator"],
    "caduceus": ["adrenaline", "medkit", "adrenaline", "medkit"],
}


class Bound(NamedTuple):
    """What a Xenohunters mission allows, whatever the deal."""

    earliest_meltdown: int
    """The round."""
    xeno_actions: int
    """Of the Alien and its three Spawn, before that round."""
    posts: int
    """The squares from which a bomb can be put on a Reactor."""
    guards: int
    """The Spawn and the starting eggs, each of which can block one."""
    held_by: int
    """The round by whose end a Spawn from the Ducts can be on the farthest post, if nobody stops it."""


def bound_of(mission: str) -> Bound:
    board = BOARDS.board(mission)
    layout, sheets = board.layout, board.sheets["aim-health-carry-speed"]
    alien, spawn, earliest = sheets["alien"], sheets["purple-1"], min(board.opens_in.values())
    posts = {near for at in layout.reactors for near in layout.beside[at]} & layout.floor
    from_vents = distances(layout.vents, lambda at: layout.floor.intersection(layout.beside[at]))
    actions = 1 + ceil(max(from_vents[post] for post in posts) / spawn.speed)
    xeno_actions = (earliest - 1) * (alien.actions + 3 * spawn.actions)
    return Bound(earliest, xeno_actions, len(posts), 3 + board.mission, ceil(actions / spawn.actions))


def deal_the_best(position: Table) -> None:
    for hunter in position.state.characters:
        hunter.hand = BEST_DEAL.get(hunter.id, [])[: position.board.mission]


def lose_the_third(position: Table) -> None:
    referee.check_and_apply(GAMES["hirogen"], position, Resign(player=position.state.players[2]), Seeded(""))


def play(
    name: str, bots: str, games: int, board: str | None = None, arrange: Callable[[Table], None] | None = None
) -> list[Table]:
    """The last positions of seeded games. `bots` names one for each seat."""
    game, seats, played = GAMES[name], dict(zip(referee.DEFAULT_PLAYERS, bots.split(), strict=False)), []
    for seed in map(str, range(games)):
        chance = Seeded(seed)
        position = referee.start(game, NewRequest(players=list(seats), board=board), chance).position
        if arrange:
            arrange(position)
        while not position.finished:
            player = position.to_act[0]
            referee.check_and_apply(game, position, suggest(game, position, player, seats[player], seed), chance)
        played.append(position)
    return played


def wins(played: list[Table], seat: int) -> str:
    """One seat's share of wins, its 95% interval, and any draws. Seats are counted from 1."""
    won = sum(each.state.players[seat - 1] in each.winners for each in played)
    low, high = wilson_interval(won, len(played))
    drawn = sum(not each.winners for each in played)
    return f"{won / len(played):.0%} ({100 * low:.0f} to {100 * high:.0f})" + f", {drawn} drawn" * bool(drawn)


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def missions() -> None:
    for mission in UNSHIELDED:
        row(f"`{mission}`", *bound_of(mission))
    for mission in UNSHIELDED:
        rushes = (play("xenohunters", "search rush", *run) for run in ((60, mission), (30, mission, deal_the_best)))
        mirror = play("xenohunters", "heuristic heuristic", 40, mission)
        row(f"`{mission}`", *(wins(played, 2) for played in (*rushes, mirror)))


def xenohunters() -> None:
    for bot in ("heuristic", "runner", "camper", "staller"):
        as_xenos = "" if bot == "runner" else wins(play("xenohunters", f"{bot} search", 40), 1)
        row(f"`{bot}`", wins(play("xenohunters", f"search {bot}", 40), 2), as_xenos)


def chopper() -> None:
    for board in ("small", "medium", "large"):
        played = play("chopper", "search heuristic", 60, board)
        escapes = Counter(GAMES["chopper"].tally(each, [])["soldiers_escaped"] for each in played)
        runners = play("chopper", "search runner", 60, board)
        idlers = (wins(play("chopper", f"search {bot}", 12, board), 2) for bot in ("camper", "staller"))
        camper = wins(play("chopper", "camper heuristic", 12, board), 1)
        row(f"`{board}`", wins(played, 2), f"{escapes[1] / len(played):.0%}", wins(runners, 2), *idlers, camper)


def hamsters() -> None:
    for bot in ("heuristic", "runner", "camper", "staller", "spoiler"):
        others = ("heuristic", 30), ("heuristic heuristic", 12)
        row(f"`{bot}`", *(wins(play("hamsters", f"{bot} {rivals}", games), 1) for rivals, games in others))
    for bot in ("runner", "staller"):
        row(f"`{bot}`", wins(play("hamsters", f"{bot} search", 20), 1))


def hirogen() -> None:
    for bot in ("heuristic", "runner", "staller", "spoiler"):
        bots = f"heuristic {bot} heuristic"
        row(f"`{bot}`", *(wins(play("hirogen", bots, 12, None, arrange), 2) for arrange in (None, lose_the_third)))
    for bot, games in ("heuristic", 100), ("search", 40):
        played = play("hirogen", f"{bot} " * 4, games)
        row(f"`{bot}`", *(wins(played, seat) for seat in (1, 2, 3, 4)))


PARTS = {part.__name__: part for part in (missions, xenohunters, chopper, hamsters, hirogen)}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(PARTS)))
def main(names: tuple[str, ...]) -> None:
    for name in names or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main()
