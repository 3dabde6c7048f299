"""The log: one JSON object a line, on standard error."""

import logging
import sys
import traceback
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime

import msgspec

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


def write(level: str, message: str, **fields: object) -> None:
    """The request log calls this directly, since a logging record costs several times what the line does."""
    line: dict[str, object] = {"time": datetime.now(UTC), "level": level, "message": message}
    if current := request_id.get():
        line["request_id"] = current
    # A full disk or a closed pipe must not fail the request.
    with suppress(OSError):
        sys.stderr.write(msgspec.json.encode(line | fields).decode() + "\n")


class JsonHandler(logging.Handler):
    """An exception's own text tends to quote the value at fault, which may be a seed. So it is left out by default."""

    def __init__(self, *, shows_messages: bool = False) -> None:
        super().__init__()
        self._shows_messages = shows_messages

    def emit(self, record: logging.LogRecord) -> None:
        fields: dict[str, object] = {}
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)
            fields["error"] = repr(error) if self._shows_messages else type(error).__name__
            fields["trace"] = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
        write(record.levelname.lower(), record.getMessage().encode(errors="backslashreplace").decode(), **fields)


def log_as_json(level: str, *, shows_messages: bool = False) -> None:
    logging.basicConfig(level=level.upper(), handlers=[JsonHandler(shows_messages=shows_messages)], force=True)
    logging.captureWarnings(True)
