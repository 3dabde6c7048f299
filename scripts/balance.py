"""Prints the tables of docs/balance.md and draws its plots. Run it as `python -m scripts.balance [PART]...`."""

import subprocess
import sys
from pathlib import Path

import click
import msgspec

from tabletop_referee.analysis.intervals import wilson_interval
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


def heuristic() -> None:
    arguments = "candyland --board 1984 --players 1 --option reshuffle=every-draw --games 200000"
    report = simulate(arguments, "candyland")
    row(arguments, f"{report.mean_actions:.2f}", report.median_actions, report.min_actions)

    for board in ("small", "medium", "large"):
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


def matches() -> None:
    """`search` from each seat in turn. A game counts as decided if just one player won it."""
    for table, seats, other in (
        ("hamsters --games 25", 2, "heuristic"),
        ("hirogen --games 60", 4, "heuristic"),
        ("xenohunters --games 40", 2, "heuristic"),
        ("examples/games/liars-dice/liars_dice.py --games 40", 2, "random"),
    ):
        wins, decided = [], 0
        for seat in range(seats):
            bots = " ".join(f"--bot {'search' if each == seat else other}" for each in range(seats))
            report = simulate(f"{table} {bots}")
            wins.append(report.wins[seat].alone)
            decided += sum(each.alone for each in report.wins)
        low, high = wilson_interval(sum(wins), decided)
        whole = Share(games=sum(wins), share=sum(wins) / decided, low=low, high=high)
        row(table, f"`{other}`", ", ".join(map(str, wins)), decided, percent(whole))
    for board in ("small", "large"):
        arguments = f"chopper --board {board} --bot search --bot heuristic --games {1000 if board == 'small' else 300}"
        row(arguments, percent(simulate(arguments).wins[0]))


def mirrors() -> None:
    """`search` in every seat."""
    for arguments in (
        *(f"chopper --board {board} --budget 200 --games 150" for board in ("small", "medium", "large")),
        *(f"xenohunters --board {board} --budget 100 --games 150" for board in ("001", "002", "003", "004")),
        *(f"hamsters --players {count} --budget 200 --games 100" for count in (2, 3, 4)),
        "hirogen --players 4 --budget 150 --games 120",
        "candyland --option units_per_player=2 --budget 100 --games 200",
    ):
        report = simulate(f"{arguments} --bot search")
        flagged = [f"`{smell.kind}`" for smell in report.smells if not smell.kind.startswith("unused")]
        row(arguments, ", ".join(map(percent, report.wins)), ", ".join(flagged), _detail(report))


def _detail(report: Report) -> str:
    match report.game:
        case "chopper":
            return f"Exactly one escapes in {share_of(report, 'soldiers_escaped', 1):.0%}."
        case "xenohunters":
            return f"Silver or Gold in {share_of(report, 'medal', 'silver', 'gold'):.0%}."
        case "hirogen":
            attacks = next(each.mean for each in report.tallies if each.name == "hirogen_attacks")
            return f"{attacks:.1f} Hirogen attacks a game."
    return f"{report.shared_wins.share:.0%} of wins are shared."


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(["heuristic", "matches", "mirrors"]))
def main(names: tuple[str, ...]) -> None:
    for part in (heuristic, matches, mirrors):
        if not names or part.__name__ in names:
            part()


if __name__ == "__main__":
    main()
