"""gunicorn's configuration, in one place, so that benchmarks can serve other apps under the very same."""

import resource
import socket
from contextlib import suppress
from pathlib import Path
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication
from gunicorn.config import Config
from gunicorn.glogging import Logger

CONNECTIONS = 1000

OPTIONS: dict[str, object] = {
    "worker_class": "tabletop_referee.server.worker.PatientWorker",
    # Threads only cover the waits for Redis. More of them would queue for the interpreter.
    "threads": 8,
    "worker_connections": CONNECTIONS,
    # Longer than the 60 s for which most proxies reuse a connection, so that it is never we who close it first.
    "keepalive": 75,
    # Within the 10 s that `docker stop` allows.
    "graceful_timeout": 8,
    "preload_app": True,
    "control_socket_disable": True,
    # A worker's heartbeat is a file, and a busy disk would make a sound worker look dead.
    "worker_tmp_dir": "/dev/shm" if Path("/dev/shm").is_dir() else None,
}


class _RootLogger(Logger):
    """Hands gunicorn's messages to the process's own logging."""

    def setup(self, cfg: Config) -> None:
        self.error_log.propagate = True


class _Application(BaseApplication):
    def __init__(self, app: WSGIApplication, options: dict[str, object]) -> None:
        self._app = app
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:  # type: ignore[override]
        return self._app


def run(app: WSGIApplication, listener: socket.socket, workers: int, **overrides: object) -> None:
    """Serve until told to stop, then raise SystemExit. For sync workers, pass `worker_class="sync", threads=1`."""
    _allow_open_files(2 * CONNECTIONS)
    own = {"bind": f"fd://{listener.detach()}", "workers": workers, "logger_class": _RootLogger}
    _Application(app, OPTIONS | own | overrides).run()


def _allow_open_files(count: int) -> None:
    """The usual soft limits, 256 and 1024, would run out before a worker's connections do."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < count:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard))
