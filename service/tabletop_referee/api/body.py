"""From an HTTP request to a typed model."""

import re
import zlib
from typing import Any
from urllib.parse import unquote_to_bytes

from flask import request

from tabletop_referee.engine.game import Game
from tabletop_referee.engine.names import respell
from tabletop_referee.engine.refusals import Refusal, other_game_in, require_version
from tabletop_schemas.bidi import without_bidi_controls
from tabletop_schemas.bridge import load, members_of
from tabletop_schemas.decoding import Malformed, read_json
from tabletop_schemas.faults import Fault, Invalid, pointer_to
from tabletop_schemas.fields import closest, shown
from tabletop_schemas.maps import tidied_components
from tabletop_schemas.sessions import SessionRequest

MAX_BODY_BYTES = 2**20
MAX_VALUES = 2_000_000
"""In memory JSON takes up to 40 times its bytes, so an export needs a bound on more than its length."""

_WHOLE = re.compile(r"([-+]?[0-9]{1,19})(?:\.0+)?")
_SLIP = 0.75
"""How like a real parameter's name an unknown one must be, to be taken for a slip."""


def read_body(raw: bytes, limit: int) -> object:
    """The body as JSON data, whatever its content type says. No body counts as `{}`."""
    coding = (request.content_encoding or "identity").strip().lower()
    if coding not in ("identity", "gzip", "x-gzip"):
        detail = f"The Content-Encoding {shown(coding)} is not supported: send the body plain, or with gzip."
        raise Refusal("unsupported-encoding", detail)
    if raw and coding != "identity":
        raw = _gunzipped(raw, limit)
    if len(raw) > MAX_VALUES and sum(map(raw.count, b",[{%")) > MAX_VALUES:
        raise Refusal("too-large", f"The body of this request may hold at most {MAX_VALUES} values.")
    # Tabletop Simulator's `WebRequest.post` encodes the whole body as a form's value, which leaves no bare colon.
    if raw.startswith(b"%") and b":" not in raw:
        raw = unquote_to_bytes(raw.replace(b"+", b" "))
    data = read_json(raw) if raw else None
    # Generated Go sends null for an optional body that was not set.
    return {} if data is None else data


def _gunzipped(raw: bytes, limit: int) -> bytes:
    """One gzip member, which is what HTTP clients send. A million empty ones would cost seconds and hold nothing."""
    gzip = zlib.decompressobj(zlib.MAX_WBITS | 16)
    try:
        plain = gzip.decompress(raw, limit + 1)
    except zlib.error as error:
        raise Malformed(f"The Content-Encoding is gzip, but the body is not, or is damaged: {error}.") from None
    if len(plain) > limit:
        raise Refusal("too-large", f"Unpacked, the body of this request may be at most {limit} bytes.")
    if not gzip.eof:
        raise Malformed("The gzip data is cut short.")
    if gzip.unused_data:
        end = len(raw) - len(gzip.unused_data)
        raise Malformed(f"The gzip data ends at byte {end}, and more follows. Compress the body in one piece.")
    return plain


def read_query(model: type[Any]) -> Any:
    """Parameters of no meaning here, such as a cache buster, are passed over. A slip for a real one is refused."""
    members = members_of(model)
    data: dict[str, object] = {}
    for name, given in request.args.lists():
        if name in members:
            values = {_value_of(text.strip(), members[name].metadata["json_type"]) for text in given} - {""}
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


def load_body(model: Any, game: Game | None, data: object) -> Any:
    """The body as its model, with a pasted map made plain and each player's name spelled as the game spells it."""
    if game and isinstance(data, dict) and "components" in data:
        data = data | {"components": tidied_components(game.models.components, data["components"], "/components")}
    body = load(model, data)
    if isinstance(body, SessionRequest):
        body.label = without_bidi_controls(body.label)
    players = getattr(getattr(body, "state", None) or body, "players", None)
    if isinstance(players, list):
        respell(body, players, but="state")
    return body


def require_format(game: Game, data: object) -> None:
    """Another game's state, or a later version's, would fail the schema in ways that hide the cause."""
    if not isinstance(data, dict):
        return
    state = data.get("state")
    if isinstance(state, dict):
        if (named := other_game_in(state, game.id)) is not None:
            detail = f"This route referees {game.id}, but the state is of {shown(named)}."
            raise Refusal("wrong-game", detail, pointer="/state/game")
        require_version(state, "/state", game.rules_version)
    require_version(data.get("components"), "/components")
