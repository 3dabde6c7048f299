"""A session's secrets: the keys that come from its seed, and its bearer tokens, which never do."""

import hashlib
import hmac
import re
import secrets
from functools import lru_cache
from typing import NamedTuple

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

# A session's id, a dot and a secret, so that a token alone says where to look it up.
_TOKEN = re.compile(r"([0-9a-f]{32})\.[0-9a-f]{48}")


class Keys(NamedTuple):
    chain: bytes
    receipt: bytes


def commitment_to(seed: str) -> str:
    """What the referee publishes in place of the seed."""
    # HMAC replaces a long key by its plain SHA-256, so without the prefix a commitment could roll the dice.
    return hashlib.sha256(f"referee-commitment:{seed}".encode()).hexdigest()


@lru_cache(1024)
def keys_of(session_id: str, seed: str) -> Keys:
    def key(purpose: bytes) -> bytes:
        return HKDF(SHA256(), 32, salt=session_id.encode(), info=purpose).derive(seed.encode())

    return Keys(chain=key(b"referee-chain"), receipt=key(b"referee-receipt"))


def receipt_mac(keys: Keys, step: int, entry_hash: str) -> str:
    return hmac.digest(keys.receipt, f"{step}:{entry_hash}".encode(), "sha256")[:12].hex()


def new_session_id() -> str:
    return secrets.token_hex(16)


def new_token(session_id: str) -> str:
    return f"{session_id}.{secrets.token_hex(24)}"


def derived_token(session_id: str, secret: str, purpose: str) -> str:
    """A token that a resent request gets again, though Redis keeps only its digest."""
    return f"{session_id}.{hmac.digest(secret.encode(), purpose.encode(), 'sha256')[:24].hex()}"


def derived_session_id(secret: str, purpose: str) -> str:
    return hmac.digest(secret.encode(), purpose.encode(), "sha256")[:16].hex()


def session_of(token: str) -> str | None:
    """The id of a token's session. None if the text is no token."""
    match = _TOKEN.fullmatch(token)
    return match[1] if match else None


def digest_of(token: str) -> str:
    """What is stored of a token. A caller cannot steer it, so comparing digests gives nothing away by its timing."""
    return hashlib.sha256(token.encode()).hexdigest()
