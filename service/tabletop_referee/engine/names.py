"""Players' names, which keyboards, clipboards and file systems spell in more than one way.

A state keeps each name exactly as `new` was given it. A request may spell it in any way that looks the same.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from tabletop_referee.engine.catalogue import Catalogue
from tabletop_referee.engine.refusals import Impossible
from tabletop_schemas.bidi import BIDI_CONTROL

# Besides the format characters (Cf), these leave no mark: variation selectors, fillers and the blank Braille cell.
_UNSEEN = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# These format characters are all that tells the flag of Scotland from that of Wales.
_FLAG_TAGS = "\U000e0020"
# What phones and word processors put in as one types.
_PUNCTUATION = str.maketrans("\u2018\u2019\u02bc\u201c\u201d\u2010\u2013", "'''\"\"--")


def look_of(name: str) -> str:
    """What all spellings of a name have in common. Letter case and accents still tell names apart."""
    if not name.isascii():
        whole = _UNSEEN.sub("", unicodedata.normalize("NFKD", name))
        shows = (letter for letter in whole if unicodedata.category(letter) != "Cf" or letter >= _FLAG_TAGS)
        name = "".join(shows).translate(_PUNCTUATION)
    return " ".join(name.split())


def require_tellable(players: Sequence[str], rule: Catalogue) -> None:
    """Refuse names that nobody could see, or tell apart. Only for a new game: a stored one may have such names."""
    seen: dict[str, str] = {}
    for seat, player in enumerate(players):
        look = look_of(player)
        if control := BIDI_CONTROL.search(player):
            reason = f"The name {player!a} holds U+{ord(control[0]):X}, which can reverse the text after it."
            raise Impossible(f"/players/{seat}", f"{reason} Leave that character out.", rule)
        if not look:
            raise Impossible(f"/players/{seat}", f"The name {player!a} has nothing visible in it.", rule)
        if (other := seen.setdefault(look, player)) != player:
            reason = f"{player.strip()} appears twice: {other!a} and {player!a} are two spellings of one name."
            raise Impossible(f"/players/{seat}", reason, rule)


def seated_as(name: str, players: Sequence[str]) -> str:
    """The player whom a name means: the one of just that spelling, or else the only one that looks the same."""
    if name in players:
        return name
    look = look_of(name)
    alike = [player for player in players if look_of(player) == look]
    return alike[0] if len(alike) == 1 else name


def respell(model: msgspec.Struct, players: Sequence[str], *, but: str = "") -> None:
    """Change each PlayerName in a model, at any depth, to its spelling in `players`. The field `but` is passed over."""
    for field, is_name in _fields_to_visit(type(model)):
        if field != but and (value := getattr(model, field)):
            respelled = _respelled(value, players, is_name)
            if respelled is not value:
                msgspec.structs.force_setattr(model, field, respelled)


def _respelled(value: Any, players: Sequence[str], is_name: bool) -> Any:
    if isinstance(value, str):
        return seated_as(value, players) if is_name else value
    if isinstance(value, list):
        return [_respelled(item, players, is_name) for item in value]
    if isinstance(value, dict) and is_name:
        members = {_respelled(key, players, is_name): item for key, item in value.items()}
        # Two keys that look alike stay two.
        return members if len(members) == len(value) else value
    if isinstance(value, msgspec.Struct):
        respell(value, players)
    return value


@cache
def _fields_to_visit(model: type) -> list[tuple[str, bool]]:
    """The fields that hold names, marked True, and those that may hold other models."""
    info = inspect.type_info(model)
    assert isinstance(info, inspect.StructType)
    return [(field.name, holds) for field in info.fields if (holds := _holds_names(field.type)) is not None]


def _holds_names(info: inspect.Type) -> bool | None:
    match info:
        case inspect.Metadata(extra={"names_a_player": True}):
            return True
        case inspect.Metadata(type=inner) | inspect.ListType(item_type=inner) | inspect.DictType(key_type=inner):
            return _holds_names(inner)
        case inspect.UnionType(types=members):
            return max((holds for holds in map(_holds_names, members) if holds is not None), default=None)
        # A request's type parameters, such as its action, show as Any.
        case inspect.StructType() | inspect.AnyType():
            return False
    return None
