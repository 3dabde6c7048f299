"""Runs the app: under gunicorn, or on Windows, which has none, under gevent's own server."""

import gc
import socket
import sys
from dataclasses import replace

from tabletop_referee import cpu_limit
from tabletop_referee.api.admission import CLIENT_SECONDS
from tabletop_referee.api.app import create_app
from tabletop_referee.sessions.topology import topology_of
from tabletop_referee.settings import Settings


def serve_forever(settings: Settings, listener: socket.socket) -> None:
    if settings.redis_url:
        topology_of(settings.redis_url)
    # Each worker makes its own app, once gevent has patched it. This one fills the caches that they share.
    create_app(replace(settings, redis_url=None))
    gc.collect()
    gc.freeze()
    # A request makes few cycles, and a collection in the middle of a large one looks at all that it has built.
    gc.set_threshold(20_000, 10, 10)
    if sys.platform == "win32":
        serve_in_this_process(settings, listener)
    else:
        from tabletop_referee.server.arbiter import Application

        Application(settings, listener).run()


def serve_in_this_process(settings: Settings, listener: socket.socket) -> None:
    from gevent import monkey

    cpu_limit.start_timer()
    monkey.patch_all()
    from gevent.pywsgi import WSGIHandler, WSGIServer

    class Handler(WSGIHandler):
        def handle(self) -> None:
            self.socket.settimeout(CLIENT_SECONDS)
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            super().handle()

        def log_error(self, msg: str, *args: object) -> None:
            """gevent would quote the request, which may hold a token."""

    cooperative = socket.socket(fileno=listener.detach())
    WSGIServer(cooperative, create_app(settings), log=None, handler_class=Handler, spawn=10_000).serve_forever()
