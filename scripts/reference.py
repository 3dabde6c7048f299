"""Writes the reference tables at the end of each game's page. Run by `make spec`."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from tabletop_referee.engine.catalogue import Catalogue
from tabletop_referee.engine.game import Game
from tabletop_referee.registry import GAMES
from tabletop_schemas.descriptions import describe, field_descriptions
from tabletop_schemas.game import Action, Event, type_of
from tabletop_schemas.options import option_entries
from tabletop_schemas.replies import OptionEntry

MARKER = "<!-- reference -->"
PAGES = Path(__file__).parents[1] / "docs" / "games"


def page_of(game: Game) -> str:
    written = (PAGES / f"{game.id}.md").read_text(encoding="utf-8").partition(MARKER)[0]
    models = game.models
    options = [(f"`{o.name}`", _values(o), _code(o.default), o.description) for o in option_entries(models.options)]
    actions = [(f"`{type_of(model)}`", describe(model), _fields(model, Action)) for model in models.actions]
    events = [(f"`{type_of(model)}`", describe(model), _fields(model, Event)) for model in models.events]
    rules = [(f"`{rule}`", rule.kind, _texts(rule)) for rule in game.rules]
    sections = [
        f"{written.rstrip()}\n\n{MARKER}\n<!-- `make spec` writes what follows from the models and the catalogue. -->",
        _section("Options", ("Option", "Values", "Default", "Meaning"), options),
        _section("Actions", ("`type`", "Meaning", "Fields besides `player`"), actions),
        _section("Events", ("`type`", "Meaning", "Fields besides `rule` and `text`"), events),
        _section("Rules", ("Id", "Kind", "Rule"), rules),
    ]
    return "\n\n".join(sections) + "\n"


def _section(title: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    table = ("| " + " | ".join(" ".join(cell.replace("|", r"\|").split()) for cell in line) + " |" for line in lines)
    return f"## {title}\n\n" + "\n".join(table)


def _texts(rule: Catalogue) -> str:
    """What a rule says, and what it said in each earlier rules version, newest first."""
    if not rule.changed_in:
        return rule.text
    texts = ((version, rule.text_in(version)) for version in reversed([1, *rule.changed_in]))
    return "<br>".join(f"**From version {version}:** {text}" for version, text in texts if text)


def _fields(model: type[msgspec.Struct], base: type[msgspec.Struct]) -> str:
    descriptions = field_descriptions(model)
    own = [field for field in msgspec.structs.fields(model) if field.name not in base.__struct_fields__]
    entries = [
        f"`{field.encode_name}`"
        + ("" if field.required else " (optional)")
        + (f": {descriptions[field.name]}" if field.name in descriptions else "")
        for field in own
    ]
    return ("<br>" if any(field.name in descriptions for field in own) else ", ").join(entries)


def _values(option: OptionEntry) -> str:
    if option.minimum is not None:
        return f"{option.minimum} to {option.maximum}"
    return ", ".join(map(_code, option.values or (True, False)))


def _code(value: object) -> str:
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


if __name__ == "__main__":
    for name in sys.argv[1:] or GAMES:
        (PAGES / f"{name}.md").write_text(page_of(GAMES[name]), encoding="utf-8")
