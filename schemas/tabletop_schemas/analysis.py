"""Odds, suggestions and the report of a simulation."""

from typing import Any, Generic, Literal

from tabletop_schemas.base import Model, PlayerName
from tabletop_schemas.game import Roll
from tabletop_schemas.replies import ActionT, EventT, StateT, ViewT
from tabletop_schemas.requests import BotName, Query, Seed


class Outcome(Model, Generic[StateT, ViewT, EventT]):
    """One state that an action can lead to."""

    probability: str
    """An exact fraction in lowest terms, such as `5/36`. A certainty is `1/1`."""
    text: str
    """What is certain to have happened, whichever of its sequences of rolls led here."""
    events: list[EventT]
    """What happens with `rolls`. Their texts leave out the dice."""
    rolls: list[Roll]
    """The likeliest sequence of rolls that leads here. Others may lead here too."""
    state: StateT | None = None
    """A seat in a session does not get it."""
    view: ViewT | None = None
    """What a seat in a session gets to read."""
    finished: bool
    winners: list[str]


class Odds(Model, Generic[StateT, ViewT, EventT]):
    """Everything that an action can lead to."""

    outcomes: list[Outcome[StateT, ViewT, EventT]]
    """The likeliest first. Their probabilities sum to 1."""
    needs: list[str]
    """Each roll that the action may call for, with what it needs and why."""


class SuggestQuery(Query[StateT]):
    """A state and the player whom a bot should play for."""

    player: PlayerName
    bot: BotName = "heuristic"
    """`heuristic` plays toward the game's goal, `search` looks ahead, and `random` plays anything legal."""
    seed: Seed | None = None
    """Derive the bot's choices from this text, so that the same request gets the same reply."""


class Suggestion(Model, Generic[ActionT]):
    """What a bot would do."""

    action: ActionT
    """It can be posted unchanged."""
    bot: BotName
    """The bot that chose it. Where a game lacks the one that was asked for, another stands in."""


class Share(Model):
    """Some of the games played, with the 95% Wilson interval of their share."""

    games: int
    share: float
    low: float
    high: float


class SeatWins(Share):
    """The games that one seat won, alone or with others."""

    player: str
    bot: str
    """The bot that played. Under `--rotate`, each that did, with ` / ` between."""
    alone: int
    """How many of them no other seat won."""


class SideWins(Share):
    """The games that one side won, alone or with another."""

    side: str
    """One of the guide's roles."""


class ValueShare(Share):
    """The games in which a figure had one value."""

    value: int | str


class Tally(Model):
    """One of a game's own figures, over the finished games that have it."""

    name: str
    games: int
    mean: float | None = None
    """Absent where any value is a word."""
    distribution: list[ValueShare]


class Length(Model):
    """The games that took one number of actions."""

    actions: int
    games: int


class Setting(Model):
    """The value that an option had."""

    name: str
    value: bool | int | str


class Smell(Model):
    """A sign that something is wrong with what was played."""

    kind: Literal["early-win", "uneven-side", "uneven-seat", "unused-action", "unused-card"]
    subject: str
    """The side, player, type of action or card."""
    text: str


class Estimate(Model):
    """A share or a mean, with its 95% interval. A mean of fewer than 5 games has none."""

    mean: float
    low: float | None = None
    high: float | None = None


class BotResult(Model):
    """How one bot did over the finished games, whichever seats it had."""

    bot: str
    games: int
    wins: Estimate
    """The share of its seats that won."""
    ahead_of: dict[str, Estimate]
    """For each other bot, how often this one was placed above it. A tie counts as half."""
    score: Estimate | None = None
    """Its mean score, in a game that has scores."""


class Difference(Model):
    """How far a figure lies above the same figure at the other table, over pairs of games with the same seed."""

    figure: Literal["wins", "side_wins", "shared_wins", "no_winner", "unfinished", "mean_actions", "tally"]
    of: str | None = None
    """The player, side or tally."""
    value: str | None = None
    """For a tally of words: the word whose share is compared."""
    pairs: int
    here: float
    against: float
    difference: float
    low: float | None = None
    """With `high`, the 95% interval. A mean has none with fewer than 5 pairs."""
    high: float | None = None


class Report(Model):
    """What `referee simulate --json` prints. An unfinished game counts in the lengths at `action_limit`."""

    version: Literal[1]
    """The version of this format."""
    game: str
    rules_version: int
    board: str
    options: list[Setting]
    seed: str
    games: int
    action_limit: int
    mean_actions: float
    median_actions: float
    min_actions: int
    max_actions: int
    wins: list[SeatWins]
    shared_wins: Share
    """Games with more than one winner."""
    no_winner: Share
    """Games that finished with no winner."""
    unfinished: Share
    """Games that were stopped at `action_limit`."""
    tallies: list[Tally]
    lengths: list[Length]
    sides: list[SideWins]
    """Empty where all seats have one role."""
    smells: list[Smell]
    setup: dict[str, Any] | None = None
    budget: int | None = None
    """How many actions `search` could simulate for a move, if that was set."""
    bots: list[BotResult] | None = None
    """Only under `--rotate`."""


class Comparison(Report):
    """What `referee simulate --against --json` prints."""

    against: Report
    differences: list[Difference]


class Variant(Report):
    """The games under one value of an option."""

    value: bool | int | str
    differences: list[Difference]
    """From the first value, which has none."""


class Sweep(Model):
    """What `referee simulate --option NAME=A,B,C --json` prints."""

    version: Literal[1]
    option: str
    variants: list[Variant]
