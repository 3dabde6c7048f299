"""The parts of a game's declaration that change no ruling. `Game` takes each as a keyword."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from tabletop_referee.engine import defaults
from tabletop_referee.engine.sight import Choices, Sight
from tabletop_referee.scene import Scene
from tabletop_schemas.game import Action, BaseState, Event
from tabletop_schemas.replies import FirstGame
from tabletop_schemas.words import Description, Guide


@dataclass(eq=False, kw_only=True)
class BotHooks:
    """What a game tells the bots and `referee simulate`."""

    sample: Callable[[Sight[Any, Any], Random], BaseState] | None = None
    """A state that would give this view, with its secrets guessed at random. The bot `search` plays on these."""
    shortlist: Callable[[Sight[Any, Any], Choices, Random], Iterable[Action]] | None = None
    """The few legal actions that `search` should weigh, best first. Without it: up to 64, of every type.

    Playouts read only the first, so let it be a generator.
    """
    evaluate: Callable[[Any, Sight[Any, Any]], Mapping[str, float] | None] | None = None
    """Each player's prospects in an unfinished game, from 0 to 1, or None to play on. Without it: play to the end.

    `search` calls it after each simulated action, with the position and the sight from which the search began.
    """
    search_budget: int | Callable[[Sight[Any, Any]], int] = 10_000
    """How many actions `search` simulates for a move, unless it is told."""

    bot: Callable[[Sight[Any, Any], Choices, Random], Action] | None = None
    """The bot `heuristic`. Without it, `search` plays in its place."""
    strategies: Mapping[str, Callable[[Sight[Any, Any], Choices, Random], Action | None]] = field(default_factory=dict)
    """More bots by name, for `referee simulate`, such as a rush that should not pay. On None, `heuristic` moves."""
    first_game: FirstGame = field(default_factory=lambda: FirstGame(seat=1, bot="heuristic"))
    """What a lobby should offer a newcomer."""
    tally: Callable[[Any, Sequence[Event]], Mapping[str, int | str]] = defaults.tally
    """The game's own figures for a finished game, from its last position and all its events."""
    setup_actions: Sequence[type[Action]] = ()
    """Actions that only lay the game out. To `referee simulate`, a side that has taken no other has not yet acted."""
    is_decided: Callable[[Any], bool] | None = None
    """True once the game is as good as won. To `referee simulate`, a loser who first acts after that was too late."""
    card_use: type[Action] | type[Event] | None = None
    """The action or event whose `card` is one that was used. Without it: any action's, or else any card drawn."""


@dataclass(eq=False, kw_only=True)
class DisplayHooks:
    """How a game is drawn and put into words."""

    scene: Callable[[Sight[Any, Any]], Scene] | None = None
    """A view's cells and pieces, for the picture, the layout and the text. Without it: its cards, dice and fields."""
    picture: Callable[[Sight[Any, Any]], str] | None = None
    """In place of `scene`: a view as SVG of the game's own, from which the cells and pieces are read."""
    describe: Callable[[Sight[Any, Any], Any], Description | None] | None = None
    """Words a legal action, from its actor's view. Without it, or on None: the action's name and fields."""
    guide: Callable[[Sight[Any, Any]], Guide] | None = None
    """Teaches the game on a view's board and options. Without it: the summary, the actions and the rules."""
    topics: Mapping[str, str] = field(default_factory=dict)
    """Headings for the rules, by the part of a rule's id after the game's. Without one: that part, in words."""
