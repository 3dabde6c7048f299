"""From an HTTP request to a typed model."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, Any

from flask import request

from tabletop_referee.api.long_exports import LongExport, read_long
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.names import respell
from tabletop_referee.engine.refusals import Refusal, require_version
from tabletop_schemas.bridge import load, members_of
from tabletop_schemas.decoding import GZIP_MARK, Malformed, decompressed
from tabletop_schemas.faults import Fault, Invalid, pointer_to
from tabletop_schemas.fields import closest, shown
from tabletop_schemas.json_text import read_json
from tabletop_schemas.maps import with_map_tidied

MAX_BODY_BYTES = 2**20

_CODINGS = ("", "identity", "gzip", "x-gzip", "deflate")
_WHOLE = re.compile(r"([-+]?[0-9]{1,19})(?:\.0+)?")
_SLIP = 0.75
"""How like a real parameter's name an unknown one must be, to be taken for a slip."""


def read_body(limit: int) -> object:
    """The body as JSON data, whatever its content type says. No body counts as `{}`."""
    environ = request.environ
    declared = environ.get("CONTENT_LENGTH", "")
    too_large = declared.isdecimal() and int(declared) > limit
    # The front has the whole body at hand, and needs none of the guards of Flask's stream.
    stream = environ["wsgi.input"] if environ.get("wsgi.input_terminated") else request.stream
    raw = b"" if too_large else _read_up_to(limit + 1, stream)
    if too_large or len(raw) > limit:
        raise Refusal("too-large", f"The body of this request may be at most {limit} bytes.")
    # The server knows by the header that a short body may be much work.
    if raw.startswith(GZIP_MARK) and "HTTP_CONTENT_ENCODING" not in request.environ:
        raise Malformed("This body is compressed with gzip: send it with the header `Content-Encoding: gzip`.")
    # The bytes outweigh the header, which a proxy may leave on a body that it has unpacked.
    is_plain = raw.startswith((b'{"', b"{}"))
    coding = "" if is_plain else environ.get("HTTP_CONTENT_ENCODING", "").strip().lower()
    try:
        return _data_in(decompressed(raw, limit + 1, deflate=bool(raw) and coding == "deflate"), limit)
    except Malformed as fault:
        if coding == "deflate":
            with suppress(Malformed):
                return _data_in(raw, limit)
        if coding in _CODINGS or coding.startswith("utf"):
            raise
        detail = f"The Content-Encoding {shown(coding)} is not supported: send the body plain, or with gzip or deflate."
        raise Malformed(detail) from fault


def _data_in(raw: bytes, limit: int) -> object:
    if len(raw) > limit:
        raise Refusal("too-large", f"Unpacked, the body of this request may be at most {limit} bytes.")
    is_ascii = raw.isascii() and not raw.startswith(b"%")
    read = read_long if len(raw) > MAX_BODY_BYTES else read_json
    data = read(raw, "" if is_ascii else request.mimetype_params.get("charset", "")) if raw else None
    # Generated Go sends null for an optional body that was not set.
    return {} if data is None else data


def _read_up_to(size: int, stream: IO[bytes]) -> bytes:
    chunks = []
    try:
        while size and (chunk := stream.read(size)):
            chunks.append(chunk)
            size -= len(chunk)
    except OSError:
        raise Malformed("The body broke off before its end.") from None
    return b"".join(chunks)


def read_query(model: type[Any]) -> Any:
    """Parameters of no meaning here, such as a cache buster, are passed over. A slip for a real one is refused."""
    members = members_of(model)
    data: dict[str, object] = {}
    for name, given in request.args.lists():
        if name in members:
            values = {_value_of(text.strip(), members[name].json_type) for text in given} - {""}
            if len(values) > 1:
                raise Invalid([Fault(pointer=pointer_to("", name), detail="This parameter is given twice.")])
            data[name] = values.pop() if values else None
        elif meant := closest(name.removeprefix("amp;"), members, _SLIP):
            detail = f"Unknown parameter {shown(name)}. Did you mean {shown(meant)}?"
            raise Invalid([Fault(pointer=pointer_to("", name), detail=detail)])
    return load(model, data)


def _value_of(text: str, kind: type) -> object:
    if kind is int and (whole := _WHOLE.fullmatch(text)):
        return int(whole[1])
    return {"true": True, "false": False}.get(text.lower(), text) if kind is bool else text


def load_body(model: Any, game: Game | None, data: object, seated: Sequence[str]) -> Any:
    """The body as its model, with a pasted map made plain and each player's name spelled as the game spells it.

    `seated` are the players of the call's session, if it has one.
    """
    if game and isinstance(data, dict) and "components" in data:
        data = data | {"components": with_map_tidied(game.models.components, data["components"], "/components")}
    body = load(model, data)
    if isinstance(data, LongExport):
        body.entries = data.entries()
    players = seated or getattr(getattr(body, "state", None) or body, "players", None)
    if isinstance(players, list):
        # We wrote the state, so its names agree. Only an editor's own Unicode form could have changed one.
        respell(body, players, but="state" if all(map(str.isascii, players)) else "")
    return body


def require_format(game: Game, data: object) -> None:
    """Another game's state, or a later version's, would fail the schema in ways that hide the cause."""
    if not isinstance(data, dict):
        return
    state = data.get("state")
    if isinstance(state, dict):
        named = state.get("game")
        if isinstance(named, str) and named.lower() != game.id:
            detail = f"This route referees {game.id}, but the state is of {shown(named)}."
            raise Refusal("wrong-game", detail, pointer="/state/game")
        require_version(state, "/state")
    require_version(data.get("components"), "/components")
