"""Small pieces of English for events and refusals."""

from collections.abc import Container, Iterable
from typing import Any

import msgspec


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 hex`, `2 hexes`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """`ann, bob and cy`."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return words[0] if words else "nobody"
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def titled(name: str) -> str:
    """`molasses-swamp` as `Molasses Swamp`."""
    return name.replace("-", " ").title()


def spaced(name: str) -> str:
    """`end-turn` or `end_turn` as `end turn`."""
    return name.replace("-", " ").replace("_", " ")


def sentence(text: str) -> str:
    """The text with a capital first letter, and the others as they are."""
    return text[:1].upper() + text[1:]


def winning_faces(least: int, sides: int = 6) -> str:
    """The faces of a die that reach `least`, to follow "on": `4 to 6`, `5 or 6`, `a 6`, `any roll`, `no roll`."""
    if least <= 1:
        return "any roll"
    if least >= sides:
        return f"a {sides}" if least == sides else "no roll"
    return f"{least} {'or' if least == sides - 1 else 'to'} {sides}"


def sentences(*parts: object) -> str:
    """Joins the parts that are text. A part is left out by being None, False, 0 or empty."""
    return " ".join(part for part in parts if part and isinstance(part, str))


def rolled_against(roll: int, least: int) -> str:
    """The end of an event's text, to follow a colon. `odds` knows this form, and takes the roll out of it."""
    return f"rolls {roll}, needs {winning_faces(least)}"


def printable(text: str) -> str:
    """With controls escaped: text that quotes a file must not start a line of its own or drive the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def plain(markdown: str) -> str:
    """A docstring or a rule as plain text: on one line, with no backticks."""
    return " ".join(markdown.replace("`", "").split())


def in_words(record: msgspec.Struct, leaving_out: Container[str]) -> str:
    """An action or an event by its type and fields: `Bid: count 2, face 5`."""
    fields = {name: value for name, value in msgspec.to_builtins(record).items() if name not in leaving_out}
    name = sentence(spaced(fields.pop("type")))
    return f"{name}: {_fields_in_words(fields)}" if fields else name


def _fields_in_words(fields: dict[str, Any]) -> str:
    return ", ".join(_field_in_words(spaced(name), value) for name, value in fields.items())


def _field_in_words(name: str, value: object) -> str:
    if value is True:
        return name
    if value is None or value is False or value == []:
        return f"no {name}"
    return f"{name} {_value_in_words(value)}"


def _value_in_words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case dict():
            return f"({_fields_in_words(value)})"
        case list() | tuple() if value:
            return listed(map(_value_in_words, value))
        case None | list() | tuple():
            return "nothing"
    return str(value)
