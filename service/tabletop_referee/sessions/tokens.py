"""Bearer tokens. Each is its session's id, a dot and a secret, so a token alone says where to look it up."""

import hashlib
import hmac
import re
import secrets

_TOKEN = re.compile(r"([0-9a-f]{32})\.[0-9a-f]{48}")


def new_session_id() -> str:
    return secrets.token_hex(16)


def new_host_token(session_id: str) -> str:
    return f"{session_id}.{secrets.token_hex(24)}"


def seat_token(host_token: str, seat: int) -> str:
    """Derived, so that a resent `new` returns it again; and not from the seed, which becomes public."""
    secret = hmac.digest(host_token.encode(), f"seat:{seat}".encode(), "sha256")
    return f"{session_of(host_token)}.{secret[:24].hex()}"


def session_of(token: str) -> str | None:
    """None if the text is no token."""
    match = _TOKEN.fullmatch(token)
    return match[1] if match else None


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
