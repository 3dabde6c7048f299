"""One process's event loop: uvicorn, with our connections and the front. On Windows it is the whole server."""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

import uvicorn

from tabletop_referee.server.connection import IDLE_SECONDS, Connection, Connections
from tabletop_referee.server.front import Front
from tabletop_referee.server.listener import BACKLOG

GRACE_SECONDS = 8
"""For requests in flight at a stop. It is within the 10 s that `docker stop` allows."""
_TICK_SECONDS = 0.1
_SWITCH_SECONDS = 0.0005


def serve(
    front: Front, listener: socket.socket, connections: Connections, is_wanted: Callable[[], bool] = lambda: True
) -> None:
    """Serve until a signal comes, or until `is_wanted`, which is asked ten times a second, says no."""
    connection: Any = partial(Connection, connections)
    config = uvicorn.Config(
        front,
        interface="asgi3",
        http=connection,
        ws="none",
        lifespan="off",
        log_config=None,
        # Its notes on starting and stopping repeat gunicorn's, and a connection words its own warnings.
        log_level=logging.ERROR,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=BACKLOG,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    server = uvicorn.Server(config)
    # The loop lets go of the interpreter several times a request, and waits this long for a busy thread each time.
    sys.setswitchinterval(_SWITCH_SECONDS)

    async def watch() -> None:
        for tick in count():
            if not is_wanted():
                server.should_exit = True
            if not tick % 10:
                connections.end_overdue()
            await asyncio.sleep(_TICK_SECONDS)

    async def run() -> None:
        watcher = asyncio.create_task(watch())
        await server.serve([listener])
        watcher.cancel()

    with asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
        runner.run(run())
