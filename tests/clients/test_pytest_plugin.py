"""The `referee` fixture, in a project that has nothing but its tests."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tabletop_referee.server.embedded_redis import find_server

EXAMPLES = Path(__file__).parents[2] / "examples"


def run_pytest(folder, *flags):
    path = os.pathsep.join([str(Path(find_server()).parent), os.environ["PATH"]])
    # A setting that is meant for a real service must not reach the fixture's.
    env = os.environ | {"PATH": path, "REFEREE_API_KEY": "of-the-real-service"}
    return subprocess.run([sys.executable, "-m", "pytest", *flags], cwd=folder, env=env, capture_output=True, text=True)


def test_the_example_passes_with_no_set_up(tmp_path):
    shutil.copy(EXAMPLES / "ci/test_referee.py", tmp_path)
    assert "2 passed" in run_pytest(tmp_path).stdout


@pytest.mark.slow
def test_a_game_that_does_not_load_fails_the_run_with_its_cause(tmp_path):
    shutil.copy(EXAMPLES / "ci/test_referee.py", tmp_path)
    (tmp_path / "mine.py").write_text("import no_such_module")
    (tmp_path / "pytest.ini").write_text("[pytest]\nreferee_games = mine.py")
    assert "no_such_module" in run_pytest(tmp_path).stdout
