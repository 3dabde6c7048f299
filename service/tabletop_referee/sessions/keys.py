"""What comes from a session's seed, apart from its rolls."""

import hashlib
from functools import lru_cache
from typing import NamedTuple

from cryptography.hazmat.primitives.ciphers.aead import AESSIV
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF


class Keys(NamedTuple):
    chain: bytes
    seal: AESSIV


def commitment_to(seed: str) -> str:
    # HMAC replaces a long key by its plain SHA-256, so without the prefix a commitment could roll the dice.
    return hashlib.sha256(f"referee-commitment:{seed}".encode()).hexdigest()


@lru_cache(1024)
def keys_of(session_id: str, seed: str) -> Keys:
    def key(purpose: bytes, length: int) -> bytes:
        return HKDF(SHA256(), length, salt=session_id.encode(), info=purpose).derive(seed.encode())

    return Keys(chain=key(b"referee-chain", 32), seal=AESSIV(key(b"referee-seal", 64)))
