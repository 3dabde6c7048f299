"""Small pieces of English for events and refusals."""

from collections.abc import Iterable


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


def plain(markdown: str) -> str:
    """A docstring or a rule as plain text: on one line, with no backticks."""
    return " ".join(markdown.replace("`", "").split())
