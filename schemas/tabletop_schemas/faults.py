"""What is wrong with a document, and where."""

from collections.abc import Iterator

from marshmallow.exceptions import SCHEMA

from tabletop_schemas.base import Model

MAX_FAULTS = 20
_KEY_LENGTH = 80


class Fault(Model):
    """One thing that is wrong with a request."""

    pointer: str
    """The place, as a JSON Pointer into the body."""
    detail: str

    def __str__(self) -> str:
        return f"{self.pointer}: {self.detail}" if self.pointer else self.detail


class Invalid(ValueError):
    """Data that does not fit its model."""

    def __init__(self, faults: list[Fault]) -> None:
        more = f" ({len(faults) - 1} more in errors.)" if len(faults) > 1 else ""
        super().__init__(f"{faults[0]}{more}")
        self.faults = faults


def pointer_to(parent: str, key: object) -> str:
    return f"{parent}/{str(key)[:_KEY_LENGTH].replace('~', '~0').replace('/', '~1')}"


def faults_in(messages: object, pointer: str = "") -> Iterator[Fault]:
    """Flatten marshmallow's nested messages."""
    if isinstance(messages, dict):
        for key, nested in messages.items():
            yield from faults_in(nested, pointer if key == SCHEMA else pointer_to(pointer, key))
    elif isinstance(messages, list):
        for message in messages:
            yield from faults_in(message, pointer)
    else:
        yield Fault(pointer=pointer, detail=str(messages))
