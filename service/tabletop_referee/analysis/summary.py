"""A simulation's report as text for people."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from math import ceil

from tabletop_referee.engine.prose import counted
from tabletop_schemas.analysis import Comparison, Difference, Report, Share, Tally

_MOST_VALUES = 8


def summary_of(report: Report, game_name: str) -> str:
    length = (
        f"Actions per game: mean {report.mean_actions:.1f}, median {report.median_actions:.10g}, "
        f"min {report.min_actions}, max {report.max_actions}"
    )
    blocks = [
        f"{heading(report, game_name)}\n{conditions(report)}",
        "\n".join([_table(_win_rows(report)), *_notes(report)]),
        length,
        *map(_tally, report.tallies),
        _smells(report, "Smells"),
    ]
    if isinstance(report, Comparison):
        blocks += [_comparison(report), _smells(report.against, "Smells on the other board")]
    return "\n\n".join(blocks)


def heading(report: Report, game_name: str) -> str:
    return f"{counted(report.games, 'game')} of {game_name} on board {report.board}"


def conditions(report: Report) -> str:
    options = (f"{option.name}={str(option.value).lower()}" for option in report.options)
    version = [f"rules version {report.rules_version}"] if report.rules_version > 1 else []
    budget = [f"search budget {report.budget}"] if report.budget else []
    setup = [f"setup {json.dumps(report.setup, ensure_ascii=False)}"] if report.setup else []
    return ", ".join([f"Seed {report.seed}", *version, *options, *budget, *setup])


def other_endings(report: Report) -> list[tuple[str, Share]]:
    endings = [("shared win", report.shared_wins), ("no winner", report.no_winner), ("unfinished", report.unfinished)]
    return [(name, share) for name, share in endings if share.games]


def _win_rows(report: Report) -> Iterator[list[str]]:
    yield ["Wins", "games", "share", "95% interval", "alone" if report.shared_wins.games else ""]
    for seat in report.wins:
        yield [f"  {seat.player} ({seat.bot})", *_cells(seat), str(seat.alone) if report.shared_wins.games else ""]
    for side in report.sides:
        yield [f"  side: {side.side}", *_cells(side), ""]
    for name, share in other_endings(report):
        yield [f"  {name}", *_cells(share), ""]


def _notes(report: Report) -> Iterator[str]:
    if report.shared_wins.games:
        yield "A shared win counts for each of its winners."
    if report.unfinished.games:
        limit = counted(report.action_limit, "action")
        yield f"Unfinished games were stopped at {limit}. They count at that length, and in no tally."


def _smells(report: Report, title: str) -> str:
    lines = [f"  {smell.kind}: {smell.text}" for smell in report.smells]
    return "\n".join([title, *lines]) if lines else f"{title}: none found"


def _comparison(report: Comparison) -> str:
    header = [f"Against board {report.against.board}", "here", "there", "difference", "95% interval", ""]
    rows = [_difference(each) for each in report.differences if each.of or each.here or each.against]
    return f"{_table([header, *rows])}\nGames are paired by their seeds. * marks an interval that leaves out 0."


def _difference(each: Difference) -> list[str]:
    name = {
        "wins": f"{each.of} wins",
        "side_wins": f"side: {each.of}",
        "mean_actions": "actions per game",
        "tally": f"{each.of}: {'mean' if each.value is None else each.value}",
    }.get(each.figure, each.figure.replace("_", " "))
    form = ".2f" if each.figure in ("mean_actions", "tally") and each.value is None else ".1%"
    cells = [f"  {name}", f"{each.here:{form}}", f"{each.against:{form}}", f"{each.difference:+{form}}"]
    if each.low is None or each.high is None:
        return [*cells, "too few games", ""]
    return [*cells, f"{each.low:+{form}} to {each.high:+{form}}", "" if each.low <= 0 <= each.high else "*"]


def _cells(share: Share) -> list[str]:
    return [str(share.games), f"{share.share:.1%}", f"{share.low:.1%} to {share.high:.1%}"]


def _tally(tally: Tally) -> str:
    title = tally.name if tally.mean is None else f"{tally.name}: mean {tally.mean:.2f}"
    rows = [[f"  {label}", str(games), f"{games / tally.games:.1%}"] for label, games in _bands(tally)]
    return f"{title}\n{_table(rows)}"


def _bands(tally: Tally) -> list[tuple[str, int]]:
    """Each value with its games, or equal bands of values where there are too many numbers to read."""
    if tally.mean is None or len(tally.distribution) <= _MOST_VALUES:
        return [(str(entry.value), entry.games) for entry in tally.distribution]
    least, most = int(tally.distribution[0].value), int(tally.distribution[-1].value)
    width = ceil((most - least + 1) / _MOST_VALUES)
    bands = groupby(tally.distribution, lambda entry: int(entry.value) - (int(entry.value) - least) % width)
    return [(f"{start} to {start + width - 1}", sum(entry.games for entry in band)) for start, band in bands]


def _table(rows: Iterable[list[str]]) -> str:
    cells = list(rows)
    first, *rest = (max(map(len, column)) for column in zip(*cells, strict=True))
    lines = ("  ".join([row[0].ljust(first), *map(str.rjust, row[1:], rest)]) for row in cells)
    return "\n".join(line.rstrip() for line in lines)
