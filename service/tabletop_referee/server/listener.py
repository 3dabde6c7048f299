"""The listening socket, opened before anything else so that a bad address fails early and plainly."""

import errno
import ipaddress
import socket
import time

# The workers of a service that was killed take a moment to notice, and hold the port until then.
PATIENCE_SECONDS = 2.0
# When a replica stops, all its waiting calls come to the others at once. The system may allow fewer.
BACKLOG = 16_384


class CannotListen(Exception):
    """The message says why, for the operator."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            both = host == "::" and socket.has_dualstack_ipv6()
            return socket.create_server((host, port), family=family, backlog=BACKLOG, dualstack_ipv6=both)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise CannotListen(
                    f"Cannot listen on {host}, port {port}: {error.strerror or error}. "
                    "Check --host and --port, or REFEREE_HOST and REFEREE_PORT."
                ) from None
            if time.monotonic() > deadline:
                raise CannotListen(
                    f"Port {port} on {host} is already in use. Choose another with --port or REFEREE_PORT."
                ) from None
        time.sleep(0.1)


def is_public(listener: socket.socket) -> bool:
    return not ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
