"""Games from files. A broken or clashing one stops any command, with a message that names it."""

import pytest

from tabletop_referee import load_game
from tabletop_referee.cli import games
from tabletop_referee.cli.main import COMMANDS, main
from tabletop_referee.engine.refusals import BadGame
from tabletop_referee.registry import GAMES, add_file
from tests.kit.examples import CONNECT_FOUR, HEARTS, LIARS_DICE, PIG, edited, referee, written

BROKEN = {
    "line 6: NameError": [("GOAL = 100", "GOAL = hundred")],
    "SyntaxError": [("GOAL = 100", "GOAL = (")],
    "SystemExit": [("GOAL = 100", "raise SystemExit(0)")],
    "id chopper is already taken by tabletop_referee.games.chopper": [('"pig', '"chopper')],
    "must be up to 40 lower-case": [('Game("pig"', 'Game("Pig!"')],
    "rules out pig.turn.roll": [('Game("pig"', 'Game("hog"')],
    "`players` must be a range": [("range(2, 5)", "4")],
    "has no action": [("@pig.action(Roll)", ""), ("@pig.action(Hold, check=check_hold)", "")],
    "more than one action called roll": [("@pig.action(Hold,", "@pig.action(Roll,")],
    "cannot try every times of Roll": [('"""Roll the die."""', "times: int")],
    "at_stake": [("at_stake: int", "at_stake: complex")],
    "must extend tabletop_referee.State": [("class Pig(State)", "class Pig(Action)")],
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_game_is_refused_with_its_file_and_the_cause(cause, tmp_path):
    path, served = tmp_path / "broken.py", list(GAMES)
    path.write_text(edited(PIG, *BROKEN[cause]), encoding="utf-8")
    with pytest.raises(BadGame) as raised:
        add_file(path)
    assert str(path) in str(raised.value)
    assert cause in str(raised.value)
    assert list(GAMES) == served


def test_a_set_up_that_never_returns_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "_MOST_SECONDS", 0.2)
    path = written(tmp_path, PIG, ("    table.state.scores =", "    while table: pass\n    table.state.scores ="))
    with pytest.raises(BadGame, match="in set_up, ran for over"):
        games.GameName().convert(str(path), None, None)


def test_a_file_with_no_game_stops_the_service_from_starting(tmp_path):
    (tmp_path / "empty.py").touch()
    run = referee("serve", "--game", tmp_path / "empty.py", cwd=tmp_path)
    assert run.returncode == 1
    assert run.stderr == f"Error: Cannot load the game in {tmp_path}/empty.py: It declares no tabletop_referee.Game.\n"


def test_a_file_s_extension_may_be_in_capitals(tmp_path):
    for name in ("pig.py", "LOUD.PY"):
        (tmp_path / name).write_bytes(PIG.read_bytes())
    assert load_game(str(tmp_path / "LOUD.PY")).fingerprint == load_game(tmp_path / "pig.py").fingerprint


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_takes_game_files(name):
    assert "--game" in [flag for parameter in main.get_command(None, name).params for flag in parameter.opts]


@pytest.mark.parametrize(("path", "most_lines"), [(PIG, 80), (LIARS_DICE, 140), (HEARTS, 120), (CONNECT_FOUR, 70)])
def test_an_example_is_short_and_passes_its_cases(path, most_lines):
    assert len(path.read_text(encoding="utf-8").splitlines()) <= most_lines
    run = referee("test", path.parent / "cases", "--game", path)
    assert (run.returncode, run.stdout.endswith(" passed, 0 failed\n")) == (0, True), run.stdout + run.stderr
