"""Who is calling: the address behind our proxies, and the client that it counts as."""

import ipaddress
from collections.abc import Iterable
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request
from werkzeug.middleware.proxy_fix import ProxyFix


def trust_proxies(app: WSGIApplication, proxies: int | None) -> WSGIApplication:
    """Take the address from X-Forwarded-For. With no count, that is believed of one proxy, on this machine."""
    behind_proxies = ProxyFix(app, x_for=1 if proxies is None else proxies, x_proto=0)

    def choose(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_believed = "HTTP_X_FORWARDED_FOR" in environ and (proxies is not None or _is_from_this_machine(environ))
        return (behind_proxies if is_believed else app)(environ, start_response)

    return choose


def _is_from_this_machine(environ: WSGIEnvironment) -> bool:
    peer, connection = environ.get("REMOTE_ADDR", ""), environ.get("gunicorn.socket")
    is_loopback = peer == "::1" or peer.removeprefix("::ffff:").startswith("127.")
    return is_loopback or (connection is not None and connection.getsockname()[0] == peer)


def current_client() -> str:
    """Who pays for this request."""
    return client_at(request.remote_addr or "")


@lru_cache(1024)
def client_at(address: str) -> str:
    """An IPv4 address, or an IPv6 /64, since one customer has all of that to pick from. Some proxies add the port."""
    if address.startswith("["):
        address = address[1:].partition("]")[0]
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address.partition(":")[0][:64]
    return str(parsed.ipv4_mapped or parsed.packed[:8].hex())
