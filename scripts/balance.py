"""Prints the tables of docs/balance.md and draws its plots. Run it as `python -m scripts.balance`."""

import subprocess
import sys
from pathlib import Path

import msgspec

from tabletop_schemas.analysis import Report, Share, ValueShare

IMAGES = Path(__file__).parents[1] / "docs" / "images"
REFEREE = Path(sys.executable).with_name("referee")


def simulate(arguments: str, plot: str = "") -> Report:
    flags = ["--seed", "1", "--json", *(["--plot", str(IMAGES / f"balance-{plot}.svg")] if plot else [])]
    output = subprocess.check_output([REFEREE, "simulate", *arguments.split(), *flags])
    return msgspec.json.decode(output, type=Report)


def percent(share: Share) -> str:
    return f"{share.share:.1%} ({share.low:.1%} to {share.high:.1%})".replace("% to", " to")


def distribution_of(report: Report, tally: str) -> list[ValueShare]:
    return next(each.distribution for each in report.tallies if each.name == tally)


def share_of(report: Report, tally: str, *values: int | str) -> float:
    return sum(each.share for each in distribution_of(report, tally) if each.value in values)


def row(arguments: str, *cells: object) -> None:
    print(f"| `{arguments}` | {' | '.join(map(str, cells))} |", flush=True)


def main() -> None:
    arguments = "candyland --board 1984 --players 1 --option reshuffle=every-draw --games 200000"
    report = simulate(arguments, "candyland")
    row(arguments, f"{report.mean_actions:.2f}", report.median_actions, report.min_actions)

    for board in ("small", "large"):
        report = simulate(arguments := f"chopper --board {board} --games 4000", "chopper" * (board == "small"))
        one = next(each for each in distribution_of(report, "soldiers_escaped") if each.value == 1)
        others = share_of(report, "soldiers_escaped", 0), share_of(report, "soldiers_escaped", 2, 3, 4)
        row(arguments, percent(one), *(f"{share:.1%}" for share in others))

    for board, games in (("001", 600), ("002", 200), ("003", 200), ("004", 200)):
        report = simulate(arguments := f"xenohunters --board {board} --games {games}", "xenohunters" * (board == "001"))
        row(arguments, *map(percent, report.wins), f"{share_of(report, 'medal', 'silver', 'gold'):.1%}")

    for game, counts, usual in (("hirogen", range(3, 9), 4), ("hamsters", range(2, 5), 4)):
        for count in counts:
            report = simulate(arguments := f"{game} --players {count} --games 1000", game * (count == usual))
            early = 1 - share_of(report, "ending", "round-limit", "turn-limit") - report.unfinished.share
            shares = [seat.share for seat in report.wins]
            farthest = max(abs(share - 1 / count) for share in shares)
            row(arguments, f"{early:.1%}", ", ".join(f"{share:.0%}" for share in shares), f"{100 * farthest:.1f}")

    duels = ("chopper", "xenohunters", "hamsters", "candyland --option units_per_player=3")
    for table, seats in (*((duel, 2) for duel in duels), ("hirogen", 4)):
        shares, games = [], 200 if table == "xenohunters" else 400
        for seat in (0, seats - 1):
            bots = " ".join(f"--bot {'heuristic' if each == seat else 'random'}" for each in range(seats))
            shares.append(percent(simulate(f"{table} {bots} --games {games}").wins[seat]))
        row(f"{table} --games {games}", *shares)

    search_rows()


def search_rows() -> None:
    """`search` from each seat in turn, and then from all at once."""
    liars_dice = "examples/games/liars-dice/liars_dice.py --budget 1500 --games 15"
    for table, seats, other in (
        ("hamsters --budget 150 --games 15", 2, "heuristic"),
        ("xenohunters --budget 1 --games 40", 2, "heuristic"),
        ("xenohunters --budget 60 --games 12", 2, "heuristic"),
        ("hirogen --budget 150 --games 8", 4, "heuristic"),
        (liars_dice, 2, "random"),
    ):
        shares = []
        for seat in range(seats):
            bots = " ".join(f"--bot {'search' if each == seat else other}" for each in range(seats))
            shares.append(percent(simulate(f"{table} {bots}").wins[seat]))
        row(table, *shares)
    for arguments in (
        "chopper --bot search --bot heuristic --games 500",
        "chopper --bot search --games 100",
        "xenohunters --bot search --budget 1 --games 40",
        "hamsters --bot search --budget 150 --games 12",
        "hirogen --bot search --budget 1 --games 100",
    ):
        row(arguments, *map(percent, simulate(arguments).wins))


if __name__ == "__main__":
    main()
