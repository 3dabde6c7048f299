"""The figures of a report, from counts small enough to work by hand."""

from collections import Counter

import pytest

from tabletop_referee.analysis.intervals import mean_interval, paired_share_interval, wilson_interval
from tabletop_referee.analysis.report import median, report_of
from tabletop_referee.analysis.simulation import Census, Plan
from tabletop_referee.analysis.summary import summary_of
from tabletop_referee.registry import GAMES
from tabletop_schemas.requests import NewRequest


@pytest.fixture
def report():
    plan = Plan(table=NewRequest(), bots={"red": "heuristic", "blue": "random"}, games=10, seed="$x$", action_limit=50)
    census = Census(
        lengths=Counter({10: 5, 20: 4, 50: 1}),
        winners=Counter({("red",): 4, ("blue",): 1, ("red", "blue"): 3, (): 1}),
        tallies={
            "medal": Counter(gold=1, tin=3),
            "score": Counter({0: 2, 1: 1, 15: 1} | dict.fromkeys(range(4, 10), 1)),
        },
    )
    return report_of(GAMES["candyland"], plan, [census])


@pytest.mark.parametrize(
    ("count", "total", "interval"),
    # With z² = 3.8415: (k + z²/2 ± z √(k (n - k) / n + z²/4)) / (n + z²).
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (1, 4, (0.0456, 0.6994))],
)
def test_wilson_intervals(count, total, interval):
    assert wilson_interval(count, total) == pytest.approx(interval, abs=5e-5)


@pytest.mark.parametrize(("values", "middle"), [([7], 7), ([9, 1, 1], 1), ([1, 2, 5, 9], 3.5), ([4, 4, 4, 8], 4)])
def test_medians(values, middle):
    assert median(Counter(values)) == middle


def test_every_game_is_accounted_for(report):
    assert [(seat.games, seat.alone, seat.share) for seat in report.wins] == [(7, 4, 0.7), (4, 1, 0.4)]
    assert (report.shared_wins.games, report.no_winner.games, report.unfinished.games) == (3, 1, 1)
    assert (report.mean_actions, report.median_actions, report.min_actions, report.max_actions) == (18, 15, 10, 50)


def test_words_have_shares_and_numbers_a_mean_too(report):
    medal, score = report.tallies
    assert (medal.mean, [(v.value, v.share) for v in medal.distribution]) == (None, [("tin", 0.75), ("gold", 0.25)])
    assert (score.mean, [v.value for v in score.distribution]) == (5.5, [0, 1, 4, 5, 6, 7, 8, 9, 15])


def test_the_summary_hides_nothing(report):
    lines = [" ".join(line.split()) for line in summary_of(report, "Test").splitlines()]
    assert {
        "red (heuristic) 7 70.0% 39.7% to 89.2% 4",
        "A shared win counts for each of its winners.",
        "Unfinished games were stopped at 50 actions. They count at that length, and in no tally.",
        "Actions per game: mean 18.0, median 15, min 10, max 50",
        "tin 3 75.0%",
        "score: mean 5.50",
        "0 to 1 3 30.0%",
        "14 to 15 1 10.0%",
    } <= set(lines)


@pytest.mark.slow
def test_a_plot_repeats_whatever_the_layout_solvers_last_digits(report, monkeypatch):
    from kiwisolver import Variable

    from tabletop_referee.analysis.plot import plot

    digests = set()
    for noise in (0, 1e-13, -1e-13):

        class Noisy(Variable):
            def value(self, noise=noise):
                return super().value() + noise

        monkeypatch.setattr("kiwisolver.Variable", Noisy)
        digests.add(hash(plot(report, "Test", "svg")))
    assert len(digests) == 1


@pytest.mark.slow
def test_a_plot_shows_the_figures(report):
    from tabletop_referee.analysis.plot import plot

    svg = plot(report, "Test", "svg")
    assert all(words in svg for words in (b"70.0%", b"no winner", b"Score: mean 5.50", b"Medal"))
    assert b"Oblique" not in svg, "The seed's dollar signs were read as mathematics."


def test_intervals_of_paired_differences():
    # 12 gained and 4 lost of 48: (13 - 5) / 50 ± 1.96 √((0.36 - 0.16²) / 50).
    assert paired_share_interval(12, 4, 48) == pytest.approx((-0.0003, 0.3203), abs=5e-5)
    # 1 to 5: 3 ± 2.776 √(2.5 / 5), from a table of Student's t.
    assert mean_interval(Counter(range(1, 6))) == pytest.approx((1.037, 4.963), abs=6e-3)
    assert mean_interval(Counter(range(4))) is None
