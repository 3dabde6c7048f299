"""`referee simulate`."""

import json
import os
import select
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from click.testing import CliRunner

from tabletop_referee.analysis import bots, workers
from tabletop_referee.cli.main import main
from tabletop_referee.registry import GAMES

# Whoever draws first is home, whatever the card.
SPRINT = {"track": [{"terrain": "red"}] * 2, "deck": [{"terrain": "red", "count": 2, "copies": 1}]}


def run(flags, *more):
    return CliRunner().invoke(main, ["simulate", *flags.split(), *map(str, more)])


def report(flags, *more):
    result = run(flags, *more, "--json")
    assert (result.exit_code, result.stderr) == (0, ""), result.exception
    return json.loads(result.stdout)


@pytest.fixture
def no_play(monkeypatch):
    monkeypatch.setattr(workers, "simulate", lambda *_: pytest.fail("Games were played."))


@pytest.mark.parametrize("game", GAMES)
def test_the_seed_decides_the_output_and_the_jobs_do_not(game):
    alone, together = (report(f"{game} --games 3 --action-limit 100 --seed a --jobs {jobs}") for jobs in (1, 2))
    assert alone == together
    endings = [alone[name]["games"] for name in ("shared_wins", "no_winner", "unfinished")]
    assert sum(seat["alone"] for seat in alone["wins"]) + sum(endings) == alone["games"] == 3


def test_a_run_without_a_seed_reports_one_that_repeats_it():
    first, second = (report("candyland --games 20 --jobs 1") for _ in range(2))
    assert first["lengths"] != second["lengths"]
    assert report(f"candyland --games 20 --jobs 1 --seed {first['seed']}") == first


def test_a_simulated_game_can_be_played_again_over_http(client):
    def post(route, **body):
        return client.post(f"/v1/games/candyland/{route}", json=body).json

    dice = {"seed": "a", "client_seed": "1"}
    result = post("new", options={"units_per_player": 2}, **dice)
    while not result["finished"]:
        action = post("suggest", state=result["state"], player=result["to_act"][0], bot="random", seed="a:1")["action"]
        result = post("adjudicate", state=result["state"], action=action, **dice)
    found = report("candyland --games 1 --seed a --bot random --option units_per_player=2")
    assert found["max_actions"] == result["state"]["step"]
    assert [seat["player"] for seat in found["wins"] if seat["games"]] == result["winners"]


def test_each_seat_plays_with_its_own_bot(tmp_path):
    # Home is two double cards away, if both are played in full. At random that happens one time in four.
    race = {"track": [{"terrain": "red"}] * 4, "deck": [{"terrain": "red", "count": 2, "copies": 1}]}
    (tmp_path / "race.json").write_text(json.dumps(race))
    flags = "candyland --games 200 --seed a --jobs 1 --option Direction=any --bot {} --bot {} --components"
    first, _ = report(flags.format("heuristic", "random"), tmp_path / "race.json")["wins"]
    assert (first["bot"], first["share"]) == ("heuristic", 1)
    first, _ = report(flags.format("random", "heuristic"), tmp_path / "race.json")["wins"]
    assert (first["bot"], first["share"]) == ("random", pytest.approx(1 / 4, abs=0.1))


def test_games_are_played_under_the_newest_rules_unless_pinned():
    flags = "xenohunters --games 1 --action-limit 3 --jobs 1"
    assert [report(flags, *more)["rules_version"] for more in ([], ["--rules-version", 1])] == [3, 1]
    assert "rules version 3" in run(flags).stdout


def test_an_unknown_rules_version_is_refused(no_play):
    result = run("candyland --rules-version 2")
    assert result.exit_code == 2
    assert "--rules-version: Candy Land has no rules version 2" in result.stderr


def test_each_half_of_a_comparison_is_the_run_that_it_would_be_alone():
    flags = "candyland --games 12 --seed a --players 3"
    both = report(f"{flags} --against 1984 --jobs 2")
    assert both == report(f"{flags} --against 1984 --jobs 1")
    del both["differences"]
    assert both.pop("against") == report(f"{flags} --board 1984 --jobs 1")
    assert both == report(f"{flags} --jobs 1")


def test_a_board_differs_from_itself_in_no_pair_of_games():
    differences = report("candyland --games 20 --jobs 1 --board 1984 --against 1984")["differences"]
    assert {each["difference"] for each in differences} == {0}
    assert [(each["low"], each["high"]) for each in differences if each["figure"] == "mean_actions"] == [(0, 0)]


def test_differences_are_this_board_less_the_other(tmp_path):
    # Two doubles to get home, so red wins with the third card of the game and not the first.
    (tmp_path / "short.json").write_text(json.dumps(SPRINT))
    (tmp_path / "long.json").write_text(json.dumps(SPRINT | {"track": [{"terrain": "red"}] * 4}))
    files = ["--components", tmp_path / "long.json", "--against", tmp_path / "short.json"]
    lines = [" ".join(line.split()) for line in run("candyland --games 8 --jobs 1", *files).stdout.splitlines()]
    assert "actions per game 3.00 1.00 +2.00 +2.00 to +2.00 *" in lines
    # No pair of 8 differs: ±1.96 √(0.2 / 10).
    assert "red wins 100.0% 100.0% +0.0% -27.7% to +27.7%" in lines
    assert "early-win: 8 of 8 games" in lines[lines.index("Smells on the other board") + 1]


def test_a_setup_comes_as_json_or_from_a_file(tmp_path):
    setup = {"figures": [{"id": "predator", "player": "blue"}]}
    (tmp_path / "setup.yaml").write_text("setup:\n  figures:\n  - {id: predator, player: 'blue '}\n")
    flags = "chopper --games 3 --seed a --jobs 1 --setup"
    found = report(flags, json.dumps(setup))
    assert found == report(flags, tmp_path / "setup.yaml")
    assert found["setup"] == setup
    assert {side["side"]: side["games"] for side in found["sides"]}["Predator"] == found["wins"][1]["games"]
    assert "There is no figure yeti" in run(flags, '{"figures": [{"id": "yeti"}]}').stderr


def test_the_budget_reaches_the_search(monkeypatch):
    budgets = set()
    monkeypatch.setattr(bots, "search", lambda *given: budgets.add(given[4]) or next(iter(given[2])))
    assert report("candyland --games 1 --jobs 1 --bot search --budget 77")["budget"] == 77
    assert budgets == {77}


def test_a_report_names_the_bot_that_stood_in(monkeypatch):
    monkeypatch.setattr(GAMES["candyland"], "bot", None)
    assert report("candyland --games 1 --jobs 1")["wins"][0]["bot"] == "search"
    monkeypatch.setattr(GAMES["candyland"], "has_own_view", True)
    result = run("candyland --games 1 --jobs 1 --bot search")
    assert "red (random)" in result.stdout
    assert "random plays in place of search" in result.stderr


def test_games_that_reach_the_limit_are_reported():
    found = report("candyland --board 1984 --games 5 --action-limit 3 --jobs 1")
    assert (found["unfinished"]["games"], found["mean_actions"], found["tallies"]) == (5, 3, [])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("own.json", json.dumps(SPRINT).encode()),
        ("reply.json", json.dumps({"components": SPRINT}).encode("utf-16")),
        ("own.yaml", b"track: [{terrain: red}, {name: home}]\r\ndeck: [{terrain: red, count: 2, copies: 1}]\r\n"),
    ],
)
def test_components_come_from_a_file(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    found = report("candyland --games 6 --players 3 --jobs 2 --components", tmp_path / name)
    assert (found["board"], found["max_actions"], [seat["games"] for seat in found["wins"]]) == ("custom", 1, [6, 0, 0])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("track: []\ndeck:\n- {terrain: red, copies: many}", "own.yaml:3: /deck/0/copies: Expected a whole number"),
        (
            "components:\n deck: [{terrain: red, copies: 1}]\n track:\n - {terrain: red, shortcut: 9}\n - terrain: red",
            "own.yaml:4: /components/track/0/shortcut",
        ),
        ("[", "own.yaml:1: Not valid YAML"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, no_play, text, message):
    (tmp_path / "own.yaml").write_text(text)
    result = run("candyland --components", tmp_path / "own.yaml")
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--players 9", "takes 1 to 4 players, not 9"),
        ("--players 0", "takes 1 to 4 players, not 0"),
        ("--players 3 --bot random --bot random", "not 2 times for 3 seats"),
        ("--board 1985", 'Did you mean "1984"?'),
        ("--board 1984 --components own.json", "not both"),
        ("--components absent.json", "absent.json: No such file"),
        ("--option reshuffle", "Expected NAME=VALUE"),
        ("--option reshufle=every-draw", 'Did you mean "reshuffle"?'),
        ("--option units-per-player=9", "a number from 1 to 4"),
        ("--option finish=exact --option finish=overshoot", "given twice"),
        ("--against 1985", 'neither a file nor a board of Candy Land. Did you mean "1984"?'),
        ("--setup absent.yaml", "absent.yaml: No such file"),
        ("--setup {", "Not valid JSON"),
        ('--setup {"a":1,"a":2}', "/a: This key appears twice"),
        ('--setup {"eggs":[]}', 'Unknown field "eggs"'),
        ("--budget 10", "plays in no seat"),
        ("--bot search --budget 0", "--budget"),
        ("--games 0", "--games"),
        ("--seed=", "printable characters"),
        ("--plot figure.gif", "must end in .png or .svg"),
    ],
)
def test_a_bad_flag_is_refused_with_its_cause(no_play, flags, message):
    result = run(f"candyland {flags}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_plot_without_matplotlib_is_refused_before_play(tmp_path, no_play, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "needs matplotlib" in run("candyland --plot", tmp_path / "figure.png").stderr


def test_a_plot_that_cannot_be_written_is_refused_before_play(tmp_path, no_play):
    assert "cannot be written" in run("candyland --plot", tmp_path / "absent" / "figure.png").stderr


@pytest.mark.slow
@pytest.mark.parametrize(("name", "start"), [("figure.PNG", b"\x89PNG"), ("figure.svg", b"<?xml")])
def test_a_plot_takes_its_format_from_its_name(tmp_path, name, start):
    report("candyland --games 5 --plot", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("send", "sent", "status"), [("killpg", signal.SIGINT, 130), ("kill", signal.SIGTERM, -signal.SIGTERM)]
)
def test_a_terminal_shows_progress_and_a_signal_ends_every_process(send, sent, status):
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    flags = ["simulate", "candyland", "--games", "1000000", "--jobs", "2"]
    # A test run in the background inherits Ctrl-C as ignored.
    program = (
        "from signal import *; signal(SIGINT, default_int_handler); from tabletop_referee.cli.main import main; main()"
    )
    command = [sys.executable, "-c", program, *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, start_new_session=True) as process:
        try:
            shown = b""
            while b"00/1000000" not in shown:
                assert select.select([screen], [], [], 60)[0], shown
                shown += os.read(screen, 4096)
            getattr(os, send)(process.pid, sent)
            # Workers share this pipe, so it closes only when they have ended too.
            assert process.communicate(timeout=60)[0] == b""
            while select.select([screen], [], [], 0)[0]:
                shown += os.read(screen, 4096)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            os.close(screen)
            os.close(terminal)
    assert process.returncode == status
    assert b"Traceback" not in shown
