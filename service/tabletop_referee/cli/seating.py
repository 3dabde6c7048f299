"""From the flags of `referee simulate` to a table that the referee accepts."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

import click
from msgspec.structs import replace

from tabletop_referee.analysis.bots import acting_bot
from tabletop_referee.analysis.own_bots import BadBot, is_own, load_bot
from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Fresh
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.names import respell
from tabletop_referee.engine.prose import counted, listed
from tabletop_referee.engine.refusals import Impossible, Refusal
from tabletop_schemas.base import Model
from tabletop_schemas.bridge import load, members_of
from tabletop_schemas.decoding import Malformed, read_json
from tabletop_schemas.faults import Invalid
from tabletop_schemas.fields import nearest, shown
from tabletop_schemas.files import BadFile, load_from, places_in, read_file
from tabletop_schemas.game import BaseComponents, BaseOptions
from tabletop_schemas.options import option_entries
from tabletop_schemas.requests import BotName, NewRequest


def seated_bots(game: Game, players: int | None, bots: Sequence[str]) -> dict[str, str]:
    """Each seat's bot, by the name of the one that will really play."""
    bots = [_bot(game, name) for name in bots]
    seats = players if players is not None else len(bots) if len(bots) > 1 else game.usual_players
    if seats not in game.players:
        raise click.BadParameter(game.wrong_count(seats), param_hint="--bot" if players is None else "--players")
    if len(bots) not in (1, seats):
        reason = f"Give it once for all seats or once for each, not {len(bots)} times for {counted(seats, 'seat')}."
        raise click.BadParameter(reason, param_hint="--bot")
    return {referee.DEFAULT_PLAYERS[seat]: bots[seat % len(bots)] for seat in range(seats)}


def _bot(game: Game, name: str) -> str:
    if is_own(name):
        try:
            load_bot(name)
        except BadBot as fault:
            raise click.BadParameter(str(fault), param_hint="--bot") from None
        return name
    if name.lower() not in (known := [*get_args(BotName), *game.strategies]):
        reason = f"{game.name} has no bot {shown(name)}: only {listed(known)}, or your own as FILE.py:NAME."
        raise click.BadParameter(reason, param_hint="--bot")
    return acting_bot(game, name.lower())


def swept_options(game: Game, pairs: Sequence[str]) -> tuple[str | None, list[list[str]]]:
    """The option that is given several values, if one is, and the options of each table to be played."""
    words = [f"{entry.name}={word}" for entry in option_entries(game.models.options) for word in entry.values or ()]
    swept = [pair for pair in pairs if "," in pair.partition("=")[2] and pair not in words]
    if not swept:
        return None, [list(pairs)]
    if len(swept) > 1:
        raise click.BadParameter("Only one option at a time may have several values.", param_hint="--option")
    name, _, values = swept[0].partition("=")
    fixed = [pair for pair in pairs if pair not in swept]
    return _option_name(name), [[*fixed, f"{name}={value}"] for value in values.split(",")]


def _option_name(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def table_for(
    game: Game,
    players: list[str],
    board: str | None,
    options: Sequence[str],
    components: Path | None,
    rules_version: int | None,
    setup: str | None = None,
) -> NewRequest[Any, Any, Any]:
    """A request for `new` that is known to start a game."""
    if board is not None and components:
        raise click.UsageError("Give --board or --components, not both.")
    table: NewRequest[Any, Any, Any] = NewRequest(
        players=players,
        board=None if board is None else _board(game, board),
        options=_options(game, options),
        components=_components(game, components, "--components") if components else None,
        setup=None if setup is None else _setup(game, setup),
        rules_version=_rules_version(game, rules_version),
    )
    respell(table, players)
    try:
        referee.start(game, table, Fresh())
    except Impossible as fault:
        raise click.UsageError(fault.detail) from None
    return table


def on_other_board(game: Game, table: NewRequest[Any, Any, Any], against: str) -> NewRequest[Any, Any, Any]:
    """The same table on a built-in board, or else on the components in a file."""
    if against.lower() in game.boards.names:
        other = replace(table, board=against.lower(), components=None)
    elif os.access(against, os.F_OK):
        other = replace(table, board=None, components=_components(game, Path(against), "--against"))
    else:
        reason = f"{shown(against)} is neither a file nor a board of {game.name}. {nearest(against, game.boards.names)}"
        raise click.BadParameter(reason, param_hint="--against")
    try:
        referee.start(game, other, Fresh())
    except Impossible as fault:
        raise click.BadParameter(fault.detail, param_hint="--against") from None
    return other


def _setup(game: Game, given: str) -> Model:
    """JSON, or a file that holds it or YAML. A request for `new` that has only a `setup` will do."""
    is_inline = given.lstrip().startswith("{")
    try:
        data, parent = read_json(os.fsencode(given)) if is_inline else read_file(Path(given)), ""
        if isinstance(data, dict) and list(data) == ["setup"] and "setup" not in members_of(game.models.setup):
            data, parent = data["setup"], "/setup"
        return load(game.models.setup, data) if is_inline else load_from(game.models.setup, data, Path(given), parent)
    except Invalid as invalid:
        reason = "\n".join(map(str, invalid.faults))
    except (BadFile, Malformed) as fault:
        reason = str(fault)
    raise click.BadParameter(reason, param_hint="--setup")


def _board(game: Game, name: str) -> str:
    if name.lower() not in game.boards.names:
        reason = f"{game.name} has no board {shown(name)}. {nearest(name, game.boards.names)}"
        raise click.BadParameter(reason, param_hint="--board")
    return name.lower()


def _rules_version(game: Game, asked: int | None) -> int:
    try:
        return game.pinned(asked)
    except Refusal as refusal:
        raise click.BadParameter(refusal.detail, param_hint="--rules-version") from None


def _options(game: Game, pairs: Sequence[str]) -> BaseOptions:
    words = {entry.name: entry.values or [] for entry in option_entries(game.models.options)}
    given: dict[str, bool | int | str] = {}
    for pair in pairs:
        name, equals, text = (part.strip() for part in pair.partition("="))
        name = _option_name(name)
        if not equals or name in given:
            reason = f"{shown(name)} is given twice." if equals else f"Expected NAME=VALUE, not {shown(pair)}."
            raise click.BadParameter(reason, param_hint="--option")
        given[name] = text if text in words.get(name, []) else _typed(text)
    try:
        return load(game.models.options, given)
    except Invalid as invalid:
        reasons = "\n".join(str(fault).removeprefix("/") for fault in invalid.faults)
        raise click.BadParameter(reasons, param_hint="--option") from None


def _typed(text: str) -> bool | int | str:
    if re.fullmatch("-?[0-9]{1,18}", text):
        return int(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def _components(game: Game, path: Path, flag: str) -> BaseComponents:
    """The file holds components, or the components route's reply as it was saved."""
    try:
        data, parent = read_file(path), ""
        if isinstance(data, dict) and list(data) == ["components"]:
            data, parent = data["components"], "/components"
        components = load_from(game.models.components, data, path, parent)
        game.boards.require_workable(components)
    except BadFile as fault:
        raise click.BadParameter(str(fault), param_hint=flag) from None
    except Impossible as fault:
        pointer = parent + fault.pointer.removeprefix("/components")
        reason = f"{places_in(path, [pointer])[0]}: {pointer}: {fault.reason}"
        raise click.BadParameter(reason, param_hint=flag) from None
    return components
