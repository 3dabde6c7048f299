"""A game in the players' words. A game may word its own actions and guide; what it leaves out is made here."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from tabletop_referee.engine.catalogue import Catalogue
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.legal import LegalActions
from tabletop_referee.engine.prose import in_words, listed, plain, sentence, sentences, spaced
from tabletop_referee.engine.secrecy import sight_for
from tabletop_referee.engine.sight import Sight
from tabletop_referee.engine.table import Table
from tabletop_schemas.cards import Card
from tabletop_schemas.descriptions import describe as docstring_of
from tabletop_schemas.game import Action, Resign, type_of
from tabletop_schemas.words import Description, GlossaryEntry, Guide, Role, SeatRole

_RESIGNING = Description(label="Resign", warning="You leave the game for good, and cannot win it.")
_PLAYER = "Player"
_USUAL_TOPICS = {"setup": "Setting up", "turn": "A turn", "move": "Moving", "win": "Winning", "end": "Winning"}


def descriptions(game: Game, position: Table, player: str, actions: Iterable[Action]) -> list[Description]:
    """Words for actions that are legal for the player, made from that player's view alone."""
    sight = sight_for(game, position, player)
    return [_description(game, sight, action) for action in actions]


def guide_in_play(game: Game, position: Table, player: str | None) -> Guide:
    """The guide to a game under way, as a player or a spectator may know it."""
    sight = sight_for(game, position, player)
    guide = game.guide(sight) if game.guide else _plain_guide(game, position)
    seats = [replace(seat, player=name) for seat, name in zip(guide.seats, position.state.players, strict=False)]
    seats = [
        replace(seat, plays="no further part") if seat.player in position.state.resigned else seat for seat in seats
    ]
    status = guide.status if guide.status and not position.finished else _plain_status(game, position, player)
    return replace(guide, seats=seats, status=status)


def guide_before_play(game: Game, opening: Table) -> Guide:
    """The guide to any game that is set up like this one, with nothing that its names or its rolls decided."""
    guide = guide_in_play(game, opening, None)
    return replace(
        guide,
        seats=[replace(seat, player=None) for seat in guide.seats],
        glossary=[replace(entry, now=None, pieces=[], cells=[]) for entry in guide.glossary],
        status=None,
    )


def topic_of(game: Game, rule: Catalogue) -> str:
    """The heading that a rule comes under."""
    return game.topics.get(rule.section) or _USUAL_TOPICS.get(rule.section) or sentence(spaced(rule.section))


def _description(game: Game, sight: Sight[Any, Any], action: Action) -> Description:
    if isinstance(action, Resign):
        return _RESIGNING
    return (game.describe(sight, action) if game.describe else None) or _plain_description(action)


def _plain_description(action: Action) -> Description:
    """Playing cards need no field's name before them: `Play: Q♠`."""
    cards = {name: held for name, value in asdict(action).items() if (held := _cards_in(value))}
    cards = cards if len(cards) == 1 else {}
    name, _, rest = in_words(_labelled(action), leaving_out=["player", *cards]).partition(": ")
    if choice := ", ".join(filter(None, [*(" ".join(card.label for card in held) for held in cards.values()), rest])):
        return Description(label=f"{name}: {choice}", group=name, choice=choice)
    return Description(label=name)


def _labelled(value: Any) -> Any:
    """A copy in which each playing card is its label."""
    if isinstance(value, Struct):
        return replace(value, **{name: _labelled(each) for name, each in asdict(value).items()})
    if type(value) in (list, tuple):
        return type(value)(map(_labelled, value))
    return value.label if isinstance(value, Card) else value


def _cards_in(value: object) -> list[Card]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, Card)]


def _plain_guide(game: Game, position: Table) -> Guide:
    def rules_on(*sections: str) -> list[str]:
        texts = (rule.text_in(position.rules_version) for rule in game.rules if rule.section in sections)
        return [plain(text) for text in texts if text]

    actions = [
        GlossaryEntry(term=sentence(spaced(type_of(model))), topic="Actions", text=plain(text))
        for model in game.models.actions
        if (text := docstring_of(model))
    ]
    return Guide(
        goal=" ".join([game.summary, *rules_on("goal", "win")]).strip(),
        roles=[Role(name=_PLAYER, text="Takes the actions that the rules allow.")],
        seats=[SeatRole(role=_PLAYER, plays=f"seat {seat}") for seat in range(1, len(position.state.players) + 1)],
        turn=rules_on("turn") or [f"{entry.term}: {entry.text}" for entry in actions],
        glossary=actions,
    )


def _plain_status(game: Game, position: Table, player: str | None) -> str:
    """Only the viewer's own choices are named, since another's could give a hand away."""
    if ending := position.outcome:
        return sentences(ending.reason, f"The game is over: {listed(position.winners)} won.")
    if decision := position.decision:
        if chosen := game.action_rules[decision.action].chosen:
            what = listed(spaced(each.field) if each.count else f"the {spaced(each.field)}" for each in chosen)
            return f"{listed(position.to_act)} must choose {what} to {spaced(decision.action)}."
        return f"{listed(position.to_act)} must {decision.demand}."
    choices = LegalActions(game, position, player).types if player and position.to_act == [player] else []
    return f"{listed(position.to_act)} to {listed(map(spaced, choices), 'or') if choices else 'play'}."
