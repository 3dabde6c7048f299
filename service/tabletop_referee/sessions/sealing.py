"""A state that a seat can carry, but neither read nor change."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode

import msgspec
from cryptography.exceptions import InvalidTag

from tabletop_referee.engine.game import AnyPosition, Game
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.secrecy import view_for
from tabletop_referee.sessions.keys import Keys
from tabletop_schemas.game import BaseState

_VERSION = "v1"
_SEALED = re.compile(r"(v[0-9]{1,4})\.([A-Za-z0-9_-]+)")
_TAG_BYTES = 16
# A multiple of 3, so that base64 needs no `=` and has no spare bits.
_BLOCK_BYTES = 192
# Ends the padding of a state that was sealed after the close. Like the padding, it is white space to JSON.
_AFTER_CLOSE = b"\n"


def seal(keys: Keys, game: Game, position: AnyPosition, *, after_close: bool = False) -> str:
    """The position's state, at a length that depends on public facts alone."""
    state, ending = msgspec.json.encode(position.state), _AFTER_CLOSE * after_close
    size = padded_size(game, position, len(state))
    size += -(size + len(ending) + _TAG_BYTES) % _BLOCK_BYTES
    sealed = keys.seal.encrypt(state.ljust(size) + ending, [_VERSION.encode()])
    return f"{_VERSION}.{urlsafe_b64encode(sealed).decode()}"


def padded_size(game: Game, position: AnyPosition, state_bytes: int) -> int:
    """The size that a state is padded to. Fails if the game's bound is too small to hide the state's own."""
    size = _public_bound(game, position) if game.has_secrets else state_bytes
    if state_bytes > size:
        raise RuntimeError(f"{game.id}'s secret_bytes is too small, so the sealed length would tell a secret.")
    return size


def unseal(keys: Keys, game: Game, sealed: str) -> BaseState:
    try:
        return msgspec.json.decode(_decrypt(keys, sealed), type=game.models.state)
    except msgspec.DecodeError:
        raise _bad_seal() from None


def was_sealed_after_close(keys: Keys, sealed: str) -> bool:
    return _decrypt(keys, sealed).endswith(_AFTER_CLOSE)


def _decrypt(keys: Keys, sealed: str) -> bytes:
    match = _SEALED.fullmatch(sealed)
    if match and match[1] != _VERSION:
        detail = f"This service opens sealed states of format {_VERSION}, not {match[1]}."
        raise Refusal("unsupported-version", detail, pointer="/sealed_state")
    try:
        return keys.seal.decrypt(urlsafe_b64decode(match[2] if match else ""), [_VERSION.encode()])
    except (InvalidTag, ValueError):
        raise _bad_seal() from None


def _bad_seal() -> Refusal:
    detail = "The sealed state was changed or cut short, or belongs to another session."
    return Refusal("bad-seal", detail, pointer="/sealed_state")


def _public_bound(game: Game, position: AnyPosition) -> int:
    hidden = game.secret_bytes(position)
    return len(msgspec.json.encode(view_for(game, position, None))) + hidden
