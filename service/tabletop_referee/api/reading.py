"""From an HTTP request to a typed model."""

from typing import Any

from flask import request

from tabletop_referee.engine.game import AnyGame
from tabletop_referee.engine.refusals import Refusal, require_version
from tabletop_schemas.bridge import load, whole_number_fields
from tabletop_schemas.faults import Fault, Invalid, pointer_to
from tabletop_schemas.fields import shown
from tabletop_schemas.json_text import Malformed, read_json

MAX_BODY_BYTES = 2**20
# Read into memory, a short value takes some 20 times its bytes. Only an export can be long enough to meet this.
MAX_VALUES = 2_000_000


def read_body(limit: int) -> object:
    """The body as JSON data, whatever its content type says. No body counts as `{}`."""
    too_large = (request.content_length or 0) > limit
    raw = b"" if too_large else _read_up_to(limit + 1)
    if too_large or len(raw) > limit:
        raise Refusal("too-large", f"The body of this request may be at most {limit} bytes.")
    if len(raw) > MAX_VALUES and sum(map(raw.count, b",[{%")) > MAX_VALUES:
        raise Refusal("too-large", f"The body of this request may hold at most {MAX_VALUES} values.")
    return read_json(raw) if raw else {}


def _read_up_to(size: int) -> bytes:
    raw = bytearray()
    try:
        while len(raw) < size and (chunk := request.stream.read(min(size - len(raw), 2**16))):
            raw += chunk
    except OSError:
        raise Malformed("The body broke off before its end.") from None
    return bytes(raw)


def read_query(model: type[Any]) -> Any:
    numbers = whole_number_fields(model)
    data: dict[str, object] = {}
    for name, values in request.args.lists():
        if len(values) > 1:
            raise Invalid([Fault(pointer=pointer_to("", name), detail="This parameter is given twice.")])
        digits = values[0].removeprefix("-")
        is_number = name in numbers and digits.isascii() and digits.isdigit() and len(digits) < 20
        data[name] = int(values[0]) if is_number else values[0] or None
    return load(model, data)


def require_format(game: AnyGame, data: object) -> None:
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
