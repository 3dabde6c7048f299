"""The Alien's Sense, and the hunter's answer."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from tabletop_referee import ActionRule, Illegal
from tabletop_schemas.xenohunters.actions import Answer, Sense
from tabletop_schemas.xenohunters.components import DUCTS, Card
from tabletop_schemas.xenohunters.events import Sensed, Used
from tabletop_schemas.xenohunters.state import Character, SenseQuestion

from ..position import Xenohunters, is_hidden, is_visible, place_of, worded
from ..rules import Rule
from .control import THE_ALIEN, actors, asked, pay, require_actor, require_living
from .decks import put_under
from .effect import Effect, Play
from .hiding import announce, reveal

_DECOYS = 2


def check_sense(game: Xenohunters, sense: Sense) -> None:
    require_actor(game, sense, THE_ALIEN)
    target = require_living(game, sense.target, Rule.SENSE_LOCATE)
    if not (game.is_hunter(target) and is_hidden(target)):
        raise Illegal(Rule.SENSE_LOCATE, f"{game.name(target)} is not a hidden hunter.")


def apply_sense(game: Xenohunters, sense: Sense) -> None:
    alien, hunter = pay(game, sense.character), game.character(sense.target)
    text = f"The Alien senses {game.name(hunter)}."
    game.tell(Sensed(rule=Rule.SENSE_LOCATE, text=text, character=alien.id, target=hunter.id))
    if is_visible(alien) and game.has_line(place_of(alien), place_of(hunter)):
        reveal(game, [hunter], Rule.SENSE_REVEAL)
    else:
        game.state.pending.append(SenseQuestion(player=hunter.player, character=hunter.id))


def legal_senses(game: Xenohunters, player: str) -> Iterator[Sense]:
    for alien in actors(game, player, THE_ALIEN):
        for hunter in filter(is_hidden, game.hunters):
            yield Sense(player=player, character=alien.id, target=hunter.id)


def check_answer(game: Xenohunters, answer: Answer) -> Answer:
    hunter = game.character(asked(game, SenseQuestion).character)
    if not answer.decoys and not answer.card:
        return answer
    card = next((card for card in _suppressors(game, hunter) if answer.card in (None, card.id)), None)
    if card is None:
        raise Illegal(
            Rule.SENSE_SUPPRESSOR, f"{game.name(hunter)} holds no {answer.card or 'card'} that dampens a Sense."
        )
    if len(answer.decoys) != _DECOYS or len(set(answer.decoys)) != _DECOYS:
        raise Illegal(Rule.SENSE_DECOYS, f"{game.title(card.id)} takes exactly {_DECOYS} different decoys.")
    allowed = _decoys(game, hunter, card)
    for decoy in answer.decoys:
        if decoy not in allowed:
            near = f" within {card.range} of {hunter.at}" if card.range else ""
            wanted = "a Vent square" if hunter.at == DUCTS else f"another walkable Station square{near}"
            raise Illegal(Rule.SENSE_DECOYS, f"A decoy must be {wanted}, which rules out {worded(decoy)}.")
    return replace(answer, card=card.id)


def apply_answer(game: Xenohunters, answer: Answer) -> None:
    hunter = game.character(asked(game, SenseQuestion).character)
    del game.state.pending[0]
    rule = Rule.SENSE_SUPPRESSOR if answer.card else Rule.SENSE_LOCATE
    if answer.card:
        put_under(game, hunter, answer.card)
        text = f"{game.name(hunter)} uses {game.title(answer.card)}."
        game.tell(Used(rule=rule, text=text, character=hunter.id, card=answer.card))
    announce(game, hunter, [place_of(hunter), *answer.decoys], rule)
    if answer.card and game.board.cards[answer.card].noise == "loud":
        reveal(game, [hunter], Rule.GEAR_NOISE)


def legal_answers(game: Xenohunters, player: str) -> Iterator[Answer]:
    hunter = game.character(asked(game, SenseQuestion).character)
    yield Answer(player=player)
    for card in _suppressors(game, hunter):
        for decoys in combinations(_decoys(game, hunter, card), _DECOYS):
            yield Answer(player=player, decoys=list(decoys), card=card.id)


def _suppressors(game: Xenohunters, hunter: Character) -> list[Card]:
    cards = (game.board.cards[name] for name in dict.fromkeys(hunter.hand))
    return [card for card in cards if card.effect == "suppressor"]


def _decoys(game: Xenohunters, hunter: Character, card: Card) -> list[str]:
    layout, at = game.layout, place_of(hunter)
    if at == DUCTS:
        return layout.vents
    possible = (game.walkable & layout.station) - {at}
    near = [place for place in layout.order if place in possible and layout.is_within(at, place, card.range)]
    return [*near, DUCTS] if at in layout.vents and DUCTS in possible else near


def _refuse_suppressor(game: Xenohunters, play: Play) -> None:
    raise Illegal(Rule.SENSE_SUPPRESSOR, f"{game.title(play.card.id)} is played only in the answer to a Sense.")


SENSE = ActionRule(Sense, apply_sense, check=check_sense, legal=legal_senses)
ANSWER = ActionRule(Answer, apply_answer, check=check_answer, legal=legal_answers, asked=True)
SUPPRESSOR = Effect(_refuse_suppressor, _refuse_suppressor)
