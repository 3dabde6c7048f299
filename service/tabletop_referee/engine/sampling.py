"""A state that would give a seat its view, with the secrets guessed. Bots play on these, and so cannot peek."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from tabletop_referee.engine import referee
from tabletop_referee.engine.actions import values_of
from tabletop_referee.engine.audiences import leaves
from tabletop_referee.engine.chance import Ask, Seeded
from tabletop_referee.engine.defaults import empty_value
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.hidden import Secret, secrets_of
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.refusals import BadGame
from tabletop_referee.engine.sight import Sight
from tabletop_schemas.game import BaseState
from tabletop_schemas.requests import NewRequest
from tabletop_schemas.table import State

_OPENINGS = 12
_MOST_ANSWERS = 500


class _Source(NamedTuple):
    """Where a secret field's values come from: a pack, whose cards are used up, or else `values`, which are not."""

    pack: Counter[Any]
    values: list[Any]


class _Recording(Seeded):
    """Notes each deck that is drawn from."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.decks: list[Counter[str]] = []

    def number_for(self, ask: Ask) -> int:
        if ask.kind == "card":
            self.decks.append(Counter(ask.faces))
        return super().number_for(ask)


def can_sample(game: Game) -> bool:
    """False for a game that writes its own `view`, and no `sample`."""
    return game.sample is not None or not game.has_own_view


def sample_for(game: Game, sight: Sight[Any, Any], rng: Random) -> BaseState:
    """The game's own `sample`, or one that follows from its declaration. It may share parts with the view."""
    if game.sample:
        return game.sample(sight, rng)
    if game.has_own_view:
        raise BadGame(f"{game.name} has a `view` of its own, so it needs a `sample` to guess what that hides.")
    view: BaseState = sight.view
    if not game.has_secrets:
        return view
    state = game.state(**msgspec.structs.asdict(view) | _guessed_fields(game, view, rng))
    if "answers" in state.__struct_fields__:
        _guess_answers(game, state, sight, rng)
    return state


def _guessed_fields(game: Game, view: BaseState, rng: Random) -> dict[str, Any]:
    if not (secrets := secrets_of(game.state)):
        return {}
    terms = NewRequest[Any, Any, Any](
        players=view.players,
        board=view.board,
        options=view.options,
        components=view.components,
        rules_version=view.rules_version or 1,
    )
    sources, used = _sources(game, msgspec.msgpack.encode(terms)), Counter(_cards_in_sight(game, view))

    def guesses(source: _Source) -> Iterator[Any]:
        unseen = list((source.pack - used).elements())
        rng.shuffle(unseen)
        for card in unseen:
            used[card] += 1
            yield card
        while True:
            yield rng.choice(source.values)

    def guessed(secret: Secret, shown: Any, supply: Iterator[Any]) -> Any:
        if secret.is_list:
            return list(islice(supply, shown)) if isinstance(shown, int) else shown
        return next(supply) if shown is None else shown

    fields = {}
    for name, secret in secrets.items():
        shown, supply = getattr(view, name), guesses(sources[name])
        if secret.is_private:
            owners = shown if secret.is_list else view.players
            known = {} if secret.is_list else shown
            fields[name] = {owner: guessed(secret, shown.get(owner), supply) for owner in owners} | known
        else:
            fields[name] = guessed(secret, shown, supply)
    return fields


def _cards_in_sight(game: Game, view: BaseState) -> Iterator[object]:
    """All that might be a card. A number is taken for one only in a list, since the others are counts and scores."""
    for name in view.__struct_fields__:
        if name not in State.__struct_fields__ and name != "answers":
            value = getattr(view, name)
            for part in value.values() if isinstance(value, dict) else [value]:
                yield from (leaf for leaf in leaves(part) if isinstance(leaf, str) or isinstance(part, list))


@lru_cache(16)
def _sources(game: Game, terms: bytes) -> dict[str, _Source]:
    """Learnt by setting up new games on the same terms."""
    request: Any = NewRequest
    opening = msgspec.msgpack.decode(terms, type=request[game.models.options, game.models.components, Any])
    chances = [_Recording(f"sample {number}") for number in range(_OPENINGS)]
    states = [referee.start(game, opening, chance).position.state for chance in chances]
    secrets = secrets_of(game.state)
    dealt = {name: [_items(secret, getattr(state, name)) for state in states] for name, secret in secrets.items()}
    sources = {}
    for name, secret in secrets.items():
        kind = _item_type(secret)
        # A field that starts empty is filled from the others of its type.
        openings = (
            dealt[name]
            if any(dealt[name])
            else [
                [item for other in secrets if _item_type(secrets[other]) == kind for item in dealt[other][number]]
                for number in range(_OPENINGS)
            ]
        )
        sources[name] = _source(kind, openings, chances[0].decks, is_list=secret.is_list)
    return sources


def _source(kind: inspect.Type, openings: list[list[Any]], decks: list[Counter[str]], *, is_list: bool) -> _Source:
    found = [item for items in openings for item in items]
    pack: Counter[Any] = Counter()
    if all(isinstance(item, str | int) for item in found):
        by_face = {str(value): value for value in (*values_of(kind), *found)}
        for deck in decks:
            if any(str(item) in deck for item in openings[0]):
                card_of = type(openings[0][0])
                pack |= Counter({by_face.get(face) or card_of(face): count for face, count in deck.items()})
        if is_list and all(Counter(items) == Counter(openings[0]) for items in openings):
            pack |= Counter(openings[0])
    is_rolled = any(item != found[0] for item in found)
    values = list(pack.elements()) or (found if is_rolled else list(values_of(kind)) or found)
    return _Source(pack, values or [empty_value(kind)])


def _items(secret: Secret, value: Any) -> list[Any]:
    parts = list(value.values()) if secret.is_private else [value]
    return [item for part in parts for item in part] if secret.is_list else parts


def _item_type(secret: Secret) -> inspect.Type:
    return secret.type.item_type if isinstance(secret.type, inspect.ListType) else secret.type


def _guess_answers(game: Game, state: Any, sight: Sight[Any, Any], rng: Random) -> None:
    """Give a legal answer to each of the others who has answered."""
    own, state.answers = list(state.answers), []
    position = game.position(state, sight.board)
    answered = [player for player in position.to_act if player not in sight.to_act and player != sight.player]
    guesses = [rng.choice(list(islice(LegalActions(game, position, player), _MOST_ANSWERS))) for player in answered]
    state.answers = sorted(own + guesses, key=lambda answer: state.players.index(answer.player))
