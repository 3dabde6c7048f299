"""A pytest plugin with one fixture, `referee`: a running service, for the contract tests of a client."""

import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from tabletop_referee.testing.clients import Reply

_SERVE = [sys.executable, "-c", "from tabletop_referee.cli.main import main; main()", "serve", "--port", "0"]


@dataclass(frozen=True)
class Referee:
    """A running service. Point your own client at `url`, or call it from here."""

    url: str

    def get(self, path: str, token: str | None = None) -> "Reply":
        return self._call(path, None, token)

    def post(self, path: str, body: dict[str, Any] | None = None, token: str | None = None) -> "Reply":
        return self._call(path, body or {}, token)

    def _call(self, path: str, body: dict[str, Any] | None, token: str | None) -> "Reply":
        # Imported late, since pytest loads this plugin in every run.
        from tabletop_referee.testing.clients import exchange

        return exchange(self.url, path, body, {"Authorization": f"Bearer {token}"} if token else {})


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("referee_games", "Files of games for the referee fixture to serve, beside its own.", type="paths")
    parser.addoption("--referee-redis", metavar="URL", help="A Redis for the referee fixture, in place of its own.")


@pytest.fixture(scope="session")
def referee(pytestconfig: pytest.Config, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Referee]:
    """A service on a free port, with no key and no rate limit. It stops when the test run ends."""
    folder = tmp_path_factory.mktemp("referee")
    log, environment = folder / "log", _environment(pytestconfig)
    with log.open("wb") as stderr:
        server = subprocess.Popen(_SERVE, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=stderr)
    with server:
        try:
            assert server.stdout
            if not (url := server.stdout.readline().decode().strip()):
                pytest.fail(f"The referee did not start:\n{log.read_text('utf-8')}", pytrace=False)
            yield Referee(url)
        finally:
            server.terminate()


def _environment(config: pytest.Config) -> dict[str, str]:
    """The shell's own settings are left out, since they may name a Redis that holds real games."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("REFEREE_")}
    environment |= {"REFEREE_WORKERS": "1", "REFEREE_RATE_LIMIT": "off"}
    if games := config.getini("referee_games"):
        environment["REFEREE_GAMES"] = os.pathsep.join(map(str, games))
    if url := config.getoption("referee_redis"):
        environment |= {"REFEREE_REDIS_URL": url, "REFEREE_REDIS_DISPOSABLE": "1"}
    return environment
