"""A simulation's report as a figure. Only this file needs matplotlib."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from itertools import combinations
from math import ceil
from textwrap import wrap

from matplotlib import rc, rc_context, rcdefaults
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from matplotlib.transforms import Bbox

from tabletop_referee.analysis.summary import conditions, heading, other_endings, seat_label
from tabletop_schemas.analysis import BotResult, Estimate, Report, Share, Sweep, Tally

_INK, _FAINT, _GRID = "#22272e", "#636c76", "#e4e7eb"
_BAR, _OTHER, _MARK = "#4f7cac", "#b4bac1", "#c8553d"
_SEAT_COLOURS = {
    "red": "#d1605e",
    "blue": "#5b8cc0",
    "green": "#6aa56e",
    "yellow": "#e6bd4f",
    "purple": "#9a7bb8",
    "orange": "#e8944a",
    "white": "#dcd8cf",
    "black": "#6b7078",
}
_WIDTH, _ROW_HEIGHT = 11, 2.6
_TALLIES_PER_ROW = 3
_FEW_VALUES, _MOST_BINS = 5, 40


def plot(report: Report | Sweep, game_name: str, file_format: str) -> bytes:
    with rc_context():
        _set_style()
        picture = BytesIO()
        # Without a date, the same report gives the same file.
        metadata = {"Date": None} if file_format == "svg" else None
        figure = _sweep_figure(report, game_name) if isinstance(report, Sweep) else _figure(report, game_name)
        _fix_layout(figure)
        figure.savefig(picture, format=file_format, dpi=150, metadata=metadata)
    return picture.getvalue()


def _set_style() -> None:
    rcdefaults()
    rc("font", size=9.5)
    rc("text", color=_INK, parse_math=False)
    rc("axes", edgecolor=_OTHER, labelcolor=_FAINT, axisbelow=True, titlesize=11, titlelocation="left", titlepad=9)
    rc("axes.spines", top=False, right=False, left=False)
    rc("xtick", color=_OTHER, labelcolor=_FAINT)
    rc("ytick", left=False, labelcolor=_FAINT)
    rc("grid", color=_GRID)
    rc("svg", hashsalt="referee")


def _page(title: str, details: str, rows: int) -> tuple[Figure, list[SubFigure]]:
    """A figure with its heading, and under that a main row and so many more."""
    subtitle = wrap(details, 135, break_on_hyphens=False)
    heights = [0.52 + 0.17 * len(subtitle), 1.2 * _ROW_HEIGHT, *[_ROW_HEIGHT] * rows]
    figure = Figure(figsize=(_WIDTH, sum(heights)), layout="constrained")
    figure.set_layout_engine("constrained", w_pad=0.15, h_pad=0.12)
    top, *lower = figure.subfigures(len(heights), 1, height_ratios=heights, squeeze=False)[:, 0]
    margin = 0.15 / _WIDTH
    top.text(margin, 1 - 0.15 / heights[0], title, size=15, weight="bold", va="top")
    top.text(margin, 1 - 0.46 / heights[0], "\n".join(subtitle), size=9, color=_FAINT, va="top")
    return figure, lower


def _figure(report: Report, game_name: str) -> Figure:
    rows = ceil(len(report.tallies) / _TALLIES_PER_ROW)
    figure, (main, *lower) = _page(heading(report, game_name), conditions(report), rows + bool(report.bots))
    if report.bots:
        _draw_bots(lower.pop(0), report.bots)
    wins, lengths = main.subplots(1, 2)
    _draw_wins(wins, report)
    _histogram(lengths, {length.actions: length.games for length in report.lengths}, report.mean_actions)
    lengths.set_title(f"Actions per game: mean {report.mean_actions:.1f}, median {report.median_actions:.10g}")
    for index, row in enumerate(lower):
        tallies = report.tallies[index * len(report.tallies) // rows : (index + 1) * len(report.tallies) // rows]
        for axes, tally in zip(row.subplots(1, len(tallies), squeeze=False)[0], tallies, strict=True):
            _draw_tally(axes, tally)
    return figure


def _sweep_figure(sweep: Sweep, game_name: str) -> Figure:
    """Each figure as a line over the option's values."""
    reports, first = sweep.variants, sweep.variants[0]
    means = [{tally.name: tally.mean for tally in report.tallies if tally.mean is not None} for report in reports]
    tallies = [name for name in means[0] if all(name in each for each in means)]
    rows = ceil(len(tallies) / _TALLIES_PER_ROW)
    title = f"{heading(first, game_name)}, for each {sweep.option}"
    figure, (main, *lower) = _page(title, conditions(first, leaving_out=sweep.option), rows)
    wins, *bots, lengths = main.subplots(1, 2 + all(report.bots for report in reports))
    seats = zip(*([_estimate(seat) for seat in report.wins] for report in reports), strict=True)
    labels = [(seat_label(first, seat), _SEAT_COLOURS.get(seat.player)) for seat in first.wins]
    _share_lines(wins, "Wins by seat", dict(zip(labels, seats, strict=True)))
    for axes in bots:
        results = zip(*(report.bots or () for report in reports), strict=True)
        _share_lines(axes, "Wins by bot", {(row[0].bot, None): [each.wins for each in row] for row in results})
    lines = [(lengths, "Actions per game", [report.mean_actions for report in reports])]
    panels = (axes for row in lower for axes in row.subplots(1, _TALLIES_PER_ROW))
    lines += [(next(panels), _titled(name), [each[name] for each in means]) for name in tallies]
    for axes, name, values in lines:
        axes.plot(values, color=_BAR, marker="o")
        axes.set_title(f"{name}: mean")
    for spare in panels:
        spare.remove()
    for axes in figure.axes:
        axes.set_xticks(range(len(reports)), [str(report.value).lower() for report in reports])
        axes.set(xlim=(-0.4, len(reports) - 0.6), xlabel=sweep.option)
        axes.grid(axis="y")
    return figure


def _share_lines(axes: Axes, title: str, lines: Mapping[tuple[str, str | None], Sequence[Estimate]]) -> None:
    """Each line is keyed by its label and colour."""
    for index, ((label, colour), shares) in enumerate(lines.items()):
        # Side by side, so that no interval hides another.
        places = [place + (index - (len(lines) - 1) / 2) * 0.04 for place in range(len(shares))]
        [line] = axes.plot(places, [share.mean for share in shares], color=colour, marker="o", label=label)
        axes.vlines(places, *zip(*map(_interval, shares), strict=True), color=line.get_color(), linewidth=1)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False, loc="upper center", bbox_to_anchor=(0.5, -0.22), ncols=2)
    axes.set_title(f"{title}, with 95% intervals")


def _estimate(share: Share) -> Estimate:
    return Estimate(mean=share.share, low=share.low, high=share.high)


def _interval(share: Estimate) -> tuple[float, float]:
    assert share.low is not None and share.high is not None
    return share.low, share.high


def _titled(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _fix_layout(figure: Figure) -> None:
    """The solver's last digits depend on where its variables lie in memory, and an SVG's ids are hashes of them."""
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for row in figure.subfigs:
        row.bbox_relative.set(_rounded(row.bbox_relative))
    for axes in figure.axes:
        axes.set_position(_rounded(axes.get_position()))


def _rounded(box: Bbox) -> Bbox:
    # In two steps, since noise would tip a value that lies just halfway.
    return Bbox(box.get_points().round(9).round(4))


def _draw_wins(axes: Axes, report: Report) -> None:
    seats = [(seat_label(report, seat), _estimate(seat), _SEAT_COLOURS.get(seat.player, _BAR)) for seat in report.wins]
    _share_bars(axes, [*seats, *((name, _estimate(share), _OTHER) for name, share in other_endings(report))])
    axes.set_title("Wins, with 95% intervals")


def _draw_bots(row: SubFigure, bots: list[BotResult]) -> None:
    wins, meetings = row.subplots(1, 2)
    _share_bars(wins, [(each.bot, each.wins, _BAR) for each in bots])
    wins.set_title("Wins by bot")
    pairs = combinations(bots, 2)
    _share_bars(meetings, [(f"{one.bot}\nof {other.bot}", one.ahead_of[other.bot], _BAR) for one, other in pairs])
    meetings.set_title("Placed ahead")


def _draw_tally(axes: Axes, tally: Tally) -> None:
    title = _titled(tally.name)
    if tally.mean is None:
        _share_bars(axes, [(str(entry.value), _estimate(entry), _BAR) for entry in tally.distribution])
        axes.set_title(title)
    else:
        _histogram(axes, {int(entry.value): entry.games for entry in tally.distribution}, tally.mean)
        axes.set_title(f"{title}: mean {tally.mean:.2f}")


def _share_bars(axes: Axes, bars: Sequence[tuple[str, Estimate, str]]) -> None:
    for row, (_, share, colour) in enumerate(bars):
        low, high = _interval(share)
        axes.barh(row, share.mean, height=0.62, color=colour)
        axes.plot([low, high], [row, row], color=_INK, linewidth=1, marker="|", markersize=5)
        axes.annotate(f"{share.mean:.1%}", (high, row), (5, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(bars)), [label for label, _, _ in bars], color=_INK)
    spare_rows = max(0, 3 - len(bars)) / 2
    axes.set_ylim(len(bars) - 0.4 + spare_rows, -0.6 - spare_rows)
    axes.set_xlim(0, min(1.0, 1.2 * max(_interval(share)[1] for _, share, _ in bars)))
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="x")


def _histogram(axes: Axes, counts: dict[int, int], mean: float) -> None:
    least, most, total = min(counts), max(counts), sum(counts.values())
    # Bins of a whole width hold equally many values, so no false comb appears.
    width = ceil((most - least + 1) / _MOST_BINS)
    edges = [edge - 0.5 for edge in range(least, most + width + 1, width)]
    axes.hist(list(counts), edges, weights=[games / total for games in counts.values()], color=_BAR, rwidth=0.86)
    axes.axvline(mean, color=_MARK, linewidth=1.2, linestyle=(0, (4, 2)))
    if most - least < _FEW_VALUES:
        spare = (_FEW_VALUES - (most - least)) / 2
        axes.set_xlim(least - spare - 0.2, most + spare + 0.2)
        axes.set_xticks(range(least, most + 1))
    else:
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")
