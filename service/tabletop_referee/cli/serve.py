"""`referee serve`: the service, with a Redis of its own unless it is given one."""

import logging
import os
import shutil
import signal
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import click

from tabletop_referee.logs import log_as_json
from tabletop_referee.server.embedded_redis import CannotStart, embedded_redis, find_server
from tabletop_referee.server.listener import CannotListen, is_public, listen, url_of
from tabletop_referee.settings import BadSetting, Settings

# Unlike the temporary folder, no cleaner empties it, and no busy disk holds up a write.
MEMORY_FOLDER = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None

log = logging.getLogger(__name__)


@click.command()
@click.option("--host", help="Address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=int, help="Port; 0 takes a free one.  [default: 8000]")
@click.option("--workers", type=int, help="Processes.  [default: one a core, up to 4]")
@click.option("--data-dir", metavar="DIR", help="Where the embedded Redis keeps sessions.  [default: .referee]")
@click.option("--reload", is_flag=True, default=None, help="For an author: follow edits to a game; show its errors.")
def serve(**flags: Any) -> None:
    """Run the service. Its address is the one line of standard output, and its log is on standard error.

    Settings come from REFEREE_* environment variables, which docs/operations.md lists. These flags override them.
    """
    given = {f"REFEREE_{name.upper()}": str(value) for name, value in flags.items() if value is not None}
    # Until the server takes over the signals, SIGTERM must still unwind what has been started.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        settings = Settings.from_env(os.environ | given)
        log_as_json(settings.log_level, shows_messages=settings.reload)
        with listen(settings.host, settings.port) as listener, _metrics_folder(), _store(settings) as redis_url:
            _run(replace(settings, redis_url=redis_url), listener)
    except (BadSetting, CannotListen, CannotStart) as fault:
        raise click.ClickException(str(fault)) from None


@contextmanager
def _store(settings: Settings) -> Iterator[str | None]:
    if settings.redis_url:
        yield settings.redis_url
    elif server := find_server():
        with embedded_redis(server, settings.data_dir, settings.redis_max_mb) as url:
            log.info("Sessions are kept in %s, by %s.", settings.data_dir.absolute(), server)
            yield url
    else:
        advice = "Set" if sys.platform == "win32" else "Install redis-server or valkey-server on the PATH, or set"
        log.warning("Running without sessions, which need Redis. %s REFEREE_REDIS_URL to a running one.", advice)
        yield None


@contextmanager
def _metrics_folder() -> Iterator[None]:
    """Where each worker keeps its counts, for whichever of them answers /metrics to add up."""
    owner = os.getpid()
    # prometheus_client reads this when it is first imported.
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder = tempfile.mkdtemp(prefix="referee-metrics-", dir=MEMORY_FOLDER)
    try:
        yield
    finally:
        if os.getpid() == owner:
            shutil.rmtree(folder, ignore_errors=True)


def _run(settings: Settings, listener: socket.socket) -> None:
    # Imported late, so that the other commands do not wait for a web server to load.
    from tabletop_referee.server.serving import serve_forever

    url = url_of(listener)
    if is_public(listener) and not settings.api_key:
        log.warning("%s is open to other machines and has no API key. Set REFEREE_API_KEY to limit who calls it.", url)
    log.info("Tabletop Referee is at %s, and its API docs at %s/docs", url, url)
    # All that is ever written to standard output, for a script to read. A call made from now on is answered.
    click.echo(url)
    serve_forever(settings, listener)
