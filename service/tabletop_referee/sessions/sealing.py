"""A state that a seat can carry, but neither read nor change."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode

import msgspec
from cryptography.exceptions import InvalidTag

from tabletop_referee.engine.game import AnyGame, AnyPosition
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.secrecy import view_for
from tabletop_referee.sessions.keys import Keys
from tabletop_schemas.game import BaseTable

_VERSION = "v1"
_SEALED = re.compile(r"(v[0-9]{1,4})\.([A-Za-z0-9_-]+)")
_TAG_BYTES = 16
# A multiple of 3, so that base64 needs no `=` and has no spare bits.
_BLOCK_BYTES = 192


def seal(keys: Keys, game: AnyGame, position: AnyPosition) -> str:
    state = msgspec.json.encode(position.state)
    size = _public_bound(game, position) if game.has_secrets else len(state)
    size += -(size + _TAG_BYTES) % _BLOCK_BYTES
    if len(state) > size:
        raise RuntimeError(f"{game.id}'s secret_bytes is too small, so the sealed length would tell a secret.")
    return f"{_VERSION}.{urlsafe_b64encode(keys.seal.encrypt(state.ljust(size), [_VERSION.encode()])).decode()}"


def unseal(keys: Keys, game: AnyGame, sealed: str) -> BaseTable:
    match = _SEALED.fullmatch(sealed)
    if match and match[1] != _VERSION:
        detail = f"This service opens sealed states of format {_VERSION}, not {match[1]}."
        raise Refusal("unsupported-version", detail, pointer="/sealed_state")
    try:
        state = keys.seal.decrypt(urlsafe_b64decode(match[2] if match else ""), [_VERSION.encode()])
        return msgspec.json.decode(state, type=game.models.state)
    except (InvalidTag, ValueError, msgspec.DecodeError):
        detail = "The sealed state was changed or cut short, or belongs to another session."
        raise Refusal("bad-seal", detail, pointer="/sealed_state") from None


def _public_bound(game: AnyGame, position: AnyPosition) -> int:
    hidden = game.secret_bytes(position) if game.secret_bytes else 0
    return len(msgspec.json.encode(view_for(game, position, None))) + hidden
