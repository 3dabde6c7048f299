"""A designer's own bot: a function in a Python file, named as `FILE.py:NAME`."""

import inspect
import traceback
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from tabletop_referee import loading
from tabletop_referee.analysis.bots import stream_for
from tabletop_referee.analysis.rollouts import FirstActions
from tabletop_referee.engine import referee
from tabletop_referee.engine.actions import ActionT
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.engine.secrecy import sight_for
from tabletop_referee.engine.table import Table
from tabletop_schemas.bridge import load
from tabletop_schemas.faults import Invalid
from tabletop_schemas.fields import shown
from tabletop_schemas.game import Action, type_of


class BadBot(Exception):
    """A bot cannot be loaded, or has not made a legal move."""


class ActionList(list[Action]):
    """A seat's legal actions, worked out beforehand so that nothing in it leads back to the state."""

    @property
    def types(self) -> list[str]:
        return list(dict.fromkeys(type_of(type(action)) for action in self))

    def named(self, action_type: str) -> Iterator[Any]:
        return (action for action in self if type_of(type(action)) == action_type)

    def of(self, model: type[ActionT]) -> Iterator[ActionT]:
        return self.named(type_of(model))


def is_own(bot: str) -> bool:
    return ":" in bot or bot.lower().endswith(".py")


@cache
def load_bot(bot: str) -> Callable[..., object]:
    path, name = _parts(bot)
    try:
        module = loading.module_in_file(path)
    except (Exception, SystemExit) as error:
        raise BadBot(f"Cannot load the bot in {path}: {_blamed(path, error)}") from error
    if not callable(function := vars(module).get(name)):
        own = [key for key, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__]
        wanted = f"{path} has no function {shown(name)}" if name else f"Name a function, as {path}:NAME"
        raise BadBot(f"{wanted}. It defines {listed(own) if own else 'nothing'}.")
    try:
        inspect.signature(function).bind(None, None, None)
    except TypeError:
        raise BadBot(f"{bot} must take three arguments: (sight, choices, rng).") from None
    return function  # type: ignore[no-any-return]


def own_move(game: Game, position: Table, player: str, bot: str, seed: str) -> Action:
    """What the bot does in a player's seat, once that is known to be legal. All that it is given is a copy."""
    copy = referee.fork(position)
    given = sight_for(game, copy, player), ActionList(FirstActions(game, copy, player))
    try:
        chosen = load_bot(bot)(*given, stream_for(position, player, seed))
    except (Exception, SystemExit) as error:
        raise BadBot(f"The bot {bot} failed: {_blamed(_parts(bot)[0], error)}") from error
    if not isinstance(chosen, Action | dict):
        raise BadBot(f"The bot {bot} returned {chosen!r:.80}, which is not an action.")
    try:
        fields = {"player": player} | msgspec.json.decode(msgspec.json.encode(chosen))
        action: Action = load(game.models.action, fields)
        if action.player != player:
            raise BadBot(f"The bot {bot} sits in {player}'s seat, and moved for {action.player}.")
        referee.check(game, position, action)
    except (Illegal, Invalid, TypeError) as fault:
        raise BadBot(f"The bot {bot} chose {chosen!r:.200}, which is refused: {fault}") from fault
    return action


def _parts(bot: str) -> tuple[Path, str]:
    path, _, name = (bot, "", "") if bot.lower().endswith(".py") else bot.rpartition(":")
    return Path(path), name


def _blamed(path: Path, error: BaseException) -> str:
    """An error, with the last line of the bot's file that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path.resolve())]
    return f"{f'line {lines[-1]}: ' if lines else ''}{type(error).__name__}: {error}"
