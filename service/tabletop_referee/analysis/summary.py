"""A simulation's report as text for people."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from math import ceil

from tabletop_referee.engine.prose import counted
from tabletop_schemas.analysis import BotResult, Comparison, Difference, Estimate, Report, SeatWins, Share, Sweep, Tally

_MOST_VALUES = 8
_PAIRED = "Games are paired by their seeds. * marks an interval that leaves out 0."


def summary_of(report: Report | Sweep, game_name: str) -> str:
    if isinstance(report, Sweep):
        return _sweep(report, game_name)
    length = (
        f"Actions per game: mean {report.mean_actions:.1f}, median {report.median_actions:.10g}, "
        f"min {report.min_actions}, max {report.max_actions}"
    )
    blocks = [
        f"{heading(report, game_name)}\n{conditions(report)}",
        "\n".join([_table(_win_rows(report)), *_notes(report)]),
        *([_head_to_head(report.bots, "Bots")] if report.bots else []),
        length,
        *map(_tally, report.tallies),
        _smells(report, "Smells"),
    ]
    if isinstance(report, Comparison):
        other = report.against
        blocks.append(f"{_comparison(f'Against board {other.board}', report.differences)}\n{_PAIRED}")
        blocks += [_head_to_head(other.bots, "Bots on the other board")] if other.bots else []
        blocks.append(_smells(other, "Smells on the other board"))
    return "\n\n".join(blocks)


def _sweep(sweep: Sweep, game_name: str) -> str:
    first = sweep.variants[0]
    variants = {setting(sweep.option, variant.value): variant for variant in sweep.variants}
    header = ["Wins", *(seat_label(first, seat) for seat in first.wins), "no winner", "unfinished", "actions"]
    rows = [
        [
            f"  {name}",
            *(_in_range(seat.share, seat.low, seat.high, ".1%") for seat in each.wins),
            *(f"{share.share:.1%}" for share in (each.no_winner, each.unfinished)),
            f"{each.mean_actions:.1f}",
        ]
        for name, each in variants.items()
    ]
    baseline, *others = variants
    return "\n\n".join(
        [
            f"{heading(first, game_name)}, for each {sweep.option}\n{conditions(first, leaving_out=sweep.option)}",
            _table([header, *rows]),
            *(_comparison(f"{name} against {baseline}", variants[name].differences) for name in others),
            _PAIRED,
            *(_head_to_head(each.bots, f"Bots with {name}") for name, each in variants.items() if each.bots),
            *(_smells(each, f"Smells with {name}") for name, each in variants.items()),
        ]
    )


def heading(report: Report, game_name: str) -> str:
    return f"{counted(report.games, 'game')} of {game_name} on board {report.board}"


def setting(name: str, value: object) -> str:
    return f"{name}={str(value).lower()}"


def seat_label(report: Report, seat: SeatWins) -> str:
    """In a rotation every seat has had every bot."""
    return f"{seat.player} ({seat.bot})" if report.bots is None else seat.player


def conditions(report: Report, leaving_out: str = "") -> str:
    options = (setting(option.name, option.value) for option in report.options if option.name != leaving_out)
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
        yield [f"  {seat_label(report, seat)}", *_cells(seat), str(seat.alone) if report.shared_wins.games else ""]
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


def _head_to_head(bots: list[BotResult], title: str) -> str:
    def cell(estimate: Estimate | None, form: str = ".1%") -> str:
        return _in_range(estimate.mean, estimate.low, estimate.high, form) if estimate else ""

    header = [title, "wins", "mean score" if any(each.score for each in bots) else ""]
    rows = [[f"  {each.bot}", cell(each.wins), cell(each.score, ".2f")] for each in bots]
    grid = [[f"  {each.bot}", *(cell(each.ahead_of.get(rival.bot)) for rival in bots)] for each in bots]
    note = f"Over {counted(bots[0].games, 'finished game')}, with 95% intervals. A tie counts as half ahead."
    return "\n".join(
        [_table([header, *rows]), _table([["Placed ahead of", *(each.bot for each in bots)], *grid]), note]
    )


def _in_range(figure: float, low: float | None, high: float | None, form: str) -> str:
    return f"{figure:{form}}" if low is None else f"{figure:{form}} ({low:{form}} to {high:{form}})"


def _comparison(title: str, differences: list[Difference]) -> str:
    rows = [_difference(each) for each in differences if each.of or each.here or each.against]
    return _table([[title, "here", "there", "difference", "95% interval", ""], *rows])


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
