"""A game played in this process, with no server: for tests, bots and notebooks."""

import builtins
import secrets
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Self

import msgspec

from tabletop_referee.engine import referee
from tabletop_referee.engine.chance import Chance, Scripted, Seeded
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.sampling import sample_for
from tabletop_referee.engine.secrecy import events_for, sight_for
from tabletop_referee.engine.sight import Sight
from tabletop_referee.engine.table import Table
from tabletop_referee.engine.turns import require_seated
from tabletop_schemas.bridge import load
from tabletop_schemas.game import Action, BaseState, EndingKind, Event, Resign, Roll, Standing, type_of
from tabletop_schemas.requests import NewRequest

Rolls = Sequence[int | str]


class Match:
    """One game in play, from `Game.new`. With the same `seed` and actions, it is the game that HTTP would play."""

    def __init__(self, game: Game, position: Table, seed: str | None = None) -> None:
        self.game = game
        self.seed = _seed(seed)
        self.events: list[Event] = position.events
        """What the last step told, secrets included."""
        self.rolls: list[Roll] = []
        """What the last step rolled, secrets included."""
        self._position = position

    @classmethod
    def start(
        cls,
        game: Game,
        players: Sequence[str] | int | None,
        terms: Mapping[str, object],
        seed: str | None,
        rolls: Rolls | None,
    ) -> Self:
        """What `Game.new` does. `terms` are fields of the body of `new`."""
        models, seed = game.models, _seed(seed)
        request: Any = NewRequest
        names = referee.DEFAULT_PLAYERS[:players] if isinstance(players, int) else players
        body = {name: _as_json(value) for name, value in {**terms, "players": names}.items() if value is not None}
        opening = load(request[models.options, models.components, models.setup], body)
        step = referee.start(game, opening, _chance(seed, rolls))
        match = cls(game, step.position, seed)
        match.rolls = step.rolls
        return match

    @classmethod
    def from_state(cls, game: Game, state: BaseState | Mapping[str, Any], seed: str | None = None) -> Self:
        """A match that goes on from a state, or its JSON form. Raises Impossible if no game could have it."""
        return cls(game, referee.load_position(game, load(game.models.state, _as_json(state))), seed)

    @classmethod
    def from_sight(cls, game: Game, sight: Sight[Any, Any], rng: Random) -> Self:
        """A match that looks like this to the seat, with its secrets and its dice to come guessed by `rng`."""
        state = referee.copy_of(sample_for(game, sight, rng))
        return cls(game, game.position(state, sight.board), str(rng.random()))

    @property
    def state(self) -> Any:
        """The whole state, secrets included. It is the match's own, which `apply` changes."""
        return self._position.state

    @property
    def to_act(self) -> list[str]:
        """The players who have a legal action."""
        return self._position.to_act

    @property
    def finished(self) -> bool:
        return self._position.finished

    @property
    def winners(self) -> list[str]:
        """Empty until the game is finished, and in a draw."""
        return self._position.winners

    @property
    def ending(self) -> EndingKind | None:
        """Why the game has ended. None until it has."""
        return self._position.ending

    @property
    def standings(self) -> list[Standing]:
        """Each player's `place`, and `score` if the game has one. Empty until the game is finished."""
        return self._position.standings

    def legal(self, player: str | None = None, *, type: str | builtins.type[Action] | None = None) -> list[Action]:
        """A player's legal actions, or those of one `type`. With no player, those of the first who is to act.

        Resigning is listed only when it is named. Raises ValueError for a type that the game does not have.
        """
        if type is None:
            return list(self._choices(player))
        name, known = type if isinstance(type, str) else type_of(type), [*self.game.action_rules, type_of(Resign)]
        if name not in known:
            raise ValueError(f"{self.game.name} has no action {name!r}: only {listed(known)}.")
        return list(self._choices(player).named(name))

    def legal_types(self, player: str | None = None) -> list[str]:
        """The types of which a player has a legal action. It is quicker than listing them all."""
        return self._choices(player).types

    def apply(self, action: Action | Mapping[str, Any], *, rolls: Rolls | None = None) -> list[Event]:
        """Play an action, or its JSON form, and return its events. `rolls` stand in for the seed's, for this step.

        Raises Illegal if a rule forbids it, or ValueError if it does not fit its schema. The match is then as it was.
        """
        # Scripted rolls can turn out wrong halfway through a step.
        position = self._position if rolls is None else referee.fork(self._position)
        position.events = []
        step = referee.advance(self.game, position, self._read(action), _chance(self.seed, rolls))
        self._position, self.events, self.rolls = step.position, step.events, step.rolls
        return self.events

    def view(self, player: str | None = None) -> Any:
        """A copy of what a player may know of the state. With no player, what a spectator may."""
        return self.sight(player).view

    def sight(self, player: str | None = None) -> Sight[Any, Any]:
        """The view with its board, which is what a bot is given."""
        if player is not None:
            require_seated(self.game, self._position, player)
        return sight_for(self.game, referee.fork(self._position), player)

    def events_for(self, player: str | None) -> list[Event]:
        """Those of `events` that a player, or a spectator, may know of."""
        return events_for(self.events, player)

    def copy(self, seed: str | None = None) -> Self:
        """A match that can be played on by itself. It rolls the same dice, unless it is given another seed."""
        copy = type(self)(self.game, referee.fork(self._position), seed or self.seed)
        copy.events, copy.rolls = list(self.events), list(self.rolls)
        return copy

    def _choices(self, player: str | None) -> LegalActions:
        if player is None:
            player = (self.to_act or self.state.players)[0]
        require_seated(self.game, self._position, player)
        return LegalActions(self.game, self._position, player)

    def _read(self, action: Action | Mapping[str, Any]) -> Action:
        """Always a new action, so that one that was made by hand is validated, and the state never shares it."""
        if type(action) in self.game.rule_for:
            try:
                return msgspec.convert(msgspec.to_builtins(action), type(action))
            except msgspec.ValidationError:
                pass
        read: Action = load(self.game.models.action, _as_json(action))
        return read


def _seed(seed: str | None) -> str:
    return secrets.token_hex(16) if seed is None else str(seed)


def _chance(seed: str, rolls: Rolls | None) -> Chance:
    return Seeded(seed) if rolls is None else Scripted(rolls)


def _as_json(value: object) -> object:
    return msgspec.json.decode(msgspec.json.encode(value))
