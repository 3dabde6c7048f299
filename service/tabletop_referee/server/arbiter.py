"""gunicorn, which starts the workers, replaces one that dies or hangs, and passes signals on."""

import os
import resource
import socket
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.config import Config
from gunicorn.glogging import Logger
from gunicorn.workers.base import Worker
from prometheus_client.multiprocess import mark_process_dead

from tabletop_referee.server.connection import Connections
from tabletop_referee.server.front import Front
from tabletop_referee.server.listener import BACKLOG
from tabletop_referee.server.serving import GRACE_SECONDS, serve

# For Redis, the metrics, static files, and connections on their way out.
_OTHER_FILES = 200


class LoopWorker(Worker):
    """Runs uvicorn. The one in `uvicorn-worker` outlives a killed arbiter, holding the port, and ignores Ctrl-C."""

    def run(self) -> None:
        loaded: Any = self.wsgi
        front, connections = loaded
        [listener] = self.sockets
        serve(front, listener.sock, connections, self._is_wanted)  # type: ignore[attr-defined]

    def _is_wanted(self) -> bool:
        self.notify()
        return self.alive and os.getppid() == self.ppid

    def handle_quit(self, sig: int, frame: FrameType | None) -> None:
        """SystemExit would wait for busy threads, and uvicorn would catch it in the middle of a request."""
        os._exit(0)


class _RootLogger(Logger):
    """Hands gunicorn's messages to the process's own logging."""

    def setup(self, cfg: Config) -> None:
        self.error_log.propagate = True


class _Application(BaseApplication):
    def __init__(self, served: tuple[Front, Connections], options: dict[str, object]) -> None:
        self._served = served
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return self._served


def run(front: Front, listener: socket.socket, connections: Connections, workers: int) -> None:
    """Serve until told to stop, then raise SystemExit."""
    connections.most = min(connections.most, _allow_open_files(connections.most + _OTHER_FILES) - _OTHER_FILES)
    options = {
        "bind": f"fd://{listener.detach()}",
        "backlog": BACKLOG,
        "workers": workers,
        "worker_class": LoopWorker,
        "logger_class": _RootLogger,
        "graceful_timeout": GRACE_SECONDS,
        "child_exit": _forget_waiters,
        "preload_app": True,
        "control_socket_disable": True,
        # A worker's heartbeat is a file, and a busy disk would make a sound worker look dead.
        "worker_tmp_dir": "/dev/shm" if Path("/dev/shm").is_dir() else None,
    }
    _Application((front, connections), options).run()


def _forget_waiters(arbiter: object, worker: Worker) -> None:
    """A dead worker's counts stay in /metrics, but its gauge must not."""
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        with suppress(OSError):
            mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]


def _allow_open_files(wanted: int) -> int:
    """Raise the limit as far towards `wanted` as the system allows, and return it. The usual ones are 256 and 1024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return wanted if soft < 0 else soft
