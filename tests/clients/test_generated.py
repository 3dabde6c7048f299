"""openapi.yaml passes linters, and clients generated from it play."""

import shutil
import sys
from pathlib import Path

import pytest

from tabletop_referee.registry import GAMES
from tests.clients.tools import HERE, SPEC, run

pytestmark = pytest.mark.slow


def test_the_spec_is_valid_openapi():
    assert "OK" in run(sys.executable, "-m", "openapi_spec_validator", SPEC)


def test_the_spec_passes_redocly_and_its_typescript_types_play_a_game(service, tmp_path):
    shutil.copytree(HERE / "typescript", tmp_path, ignore=shutil.ignore_patterns("node_modules"), dirs_exist_ok=True)
    run("npm", "ci", cwd=tmp_path)
    run("npx", "redocly", "lint", SPEC, cwd=tmp_path, REDOCLY_SUPPRESS_UPDATE_NOTICE="true", REDOCLY_TELEMETRY="off")
    run("npx", "openapi-typescript", f"{service.url}/openapi-exact.json", "--output", "referee.d.ts", cwd=tmp_path)
    run("npx", "tsc", "--strict", "--module", "nodenext", "--target", "es2022", "play.ts", cwd=tmp_path)
    assert run("node", "play.js", service.url, cwd=tmp_path).split() == ["chopper.ranged.range", "game-ended", "5"]


def test_a_generated_python_client_plays_every_game(service, tmp_path):
    generator = Path(sys.executable).with_name("openapi-python-client")
    flags = ["--path", SPEC, "--config", HERE / "python-client.yaml", "--meta", "none", "--fail-on-warning"]
    run(generator, "generate", *flags, "--output-path", tmp_path / "referee_client")
    played = run(sys.executable, HERE / "players/every_game.py", service.url, *GAMES, PYTHONPATH=tmp_path)
    assert played.split() == list(GAMES)
