"""gunicorn, which starts the workers, replaces one that dies or hangs, and passes signals on."""

import os
import resource
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.config import Config
from gunicorn.glogging import Logger
from prometheus_client.multiprocess import mark_process_dead

from tabletop_referee.api.app import create_app
from tabletop_referee.server.listener import BACKLOG
from tabletop_referee.server.worker import Worker
from tabletop_referee.settings import Settings

MOST_CONNECTIONS = 10_000
# Longer than the 60 s for which most proxies reuse a connection, so that it is never we who close it first.
IDLE_SECONDS = 75
# For requests in flight at a stop. It is within the 10 s that `docker stop` allows.
GRACE_SECONDS = 8
# For Redis, the metrics, static files, and connections on their way out.
_OTHER_FILES = 200


class Application(BaseApplication):
    """`run` serves until it is told to stop, and then raises SystemExit."""

    def __init__(self, settings: Settings, listener: socket.socket) -> None:
        self._settings = settings
        self._options = {
            "bind": f"fd://{listener.detach()}",
            "backlog": BACKLOG,
            "workers": settings.workers,
            "worker_class": Worker,
            "worker_connections": _allow_open_files(MOST_CONNECTIONS + _OTHER_FILES) - _OTHER_FILES,
            "keepalive": IDLE_SECONDS,
            "graceful_timeout": GRACE_SECONDS,
            "limit_request_line": 8190,
            "limit_request_fields": 64,
            # The app reads X-Forwarded-For itself. gunicorn would let a local caller set SCRIPT_NAME and the like.
            "forwarder_headers": "",
            "secure_scheme_headers": {},
            # With those two empty there is nothing to allow, and this spares parsing each peer's address.
            "forwarded_allow_ips": "*",
            "logger_class": _RootLogger,
            "child_exit": _forget_waiters,
            "control_socket_disable": True,
            # A worker's heartbeat is a file, and a busy disk would make a sound worker look dead.
            "worker_tmp_dir": "/dev/shm" if Path("/dev/shm").is_dir() else None,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
            Path(folder).mkdir(mode=0o700, exist_ok=True)
        return create_app(self._settings)


class _RootLogger(Logger):
    """Hands gunicorn's messages to the process's own logging."""

    def setup(self, cfg: Config) -> None:
        self.error_log.propagate = True


def _forget_waiters(arbiter: object, worker: Worker) -> None:
    """A dead worker's counts stay in /metrics, but its gauge must not."""
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        with suppress(OSError):
            mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]


def _allow_open_files(wanted: int) -> int:
    """Raise the limit as far towards `wanted` as the system allows, and say how far. It is often 256 or 1024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return wanted if soft < 0 else min(soft, wanted)
