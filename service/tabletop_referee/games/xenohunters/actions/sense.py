"""The Alien's Sense, and the hunter's answer."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from tabletop_referee import Illegal, action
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


def check_sense(table: Xenohunters, sense: Sense) -> None:
    require_actor(table, sense, THE_ALIEN)
    target = require_living(table, sense.target, Rule.SENSE_LOCATE)
    if not (table.is_hunter(target) and is_hidden(target)):
        raise Illegal(Rule.SENSE_LOCATE, f"{table.name(target)} is not a hidden hunter.")


def legal_senses(table: Xenohunters, player: str) -> Iterator[Sense]:
    for alien in actors(table, player, THE_ALIEN):
        for hunter in filter(is_hidden, table.hunters):
            yield Sense(player=player, character=alien.id, target=hunter.id)


@action(Sense, check=check_sense, legal=legal_senses)
def sense_hunter(table: Xenohunters, sense: Sense) -> None:
    alien, hunter = pay(table, sense.character), table.character(sense.target)
    table.tell(Sensed(rule=Rule.SENSE_LOCATE, character=alien.id, target=hunter.id))
    if is_visible(alien) and table.has_line(place_of(alien), place_of(hunter)):
        reveal(table, [hunter], Rule.SENSE_REVEAL)
    else:
        table.state.pending.append(SenseQuestion(player=hunter.player, character=hunter.id))


def check_answer(table: Xenohunters, answer: Answer) -> Answer:
    hunter = table.character(asked(table, SenseQuestion).character)
    if not answer.decoys and not answer.card:
        return answer
    card = next((card for card in _suppressors(table, hunter) if answer.card in (None, card.id)), None)
    if card is None:
        raise Illegal(
            Rule.SENSE_SUPPRESSOR, f"{table.name(hunter)} holds no {answer.card or 'card'} that dampens a Sense."
        )
    if len(answer.decoys) != _DECOYS or len(set(answer.decoys)) != _DECOYS:
        raise Illegal(Rule.SENSE_DECOYS, f"{table.title(card.id)} takes exactly {_DECOYS} different decoys.")
    allowed = _decoys(table, hunter, card)
    for decoy in answer.decoys:
        if decoy not in allowed:
            near = f" within {card.range} of {hunter.at}" if card.range else ""
            wanted = "a Vent square" if hunter.at == DUCTS else f"another walkable Station square{near}"
            raise Illegal(Rule.SENSE_DECOYS, f"A decoy must be {wanted}, which rules out {worded(decoy)}.")
    return replace(answer, card=card.id)


def legal_answers(table: Xenohunters, player: str) -> Iterator[Answer]:
    hunter = table.character(asked(table, SenseQuestion).character)
    yield Answer(player=player)
    for card in _suppressors(table, hunter):
        for decoys in combinations(_decoys(table, hunter, card), _DECOYS):
            yield Answer(player=player, decoys=list(decoys), card=card.id)


@action(Answer, check=check_answer, legal=legal_answers, asked=True)
def answer_sense(table: Xenohunters, answer: Answer) -> None:
    hunter = table.character(asked(table, SenseQuestion).character)
    del table.state.pending[0]
    rule = Rule.SENSE_SUPPRESSOR if answer.card else Rule.SENSE_LOCATE
    if answer.card:
        put_under(table, hunter, answer.card)
        table.tell(Used(rule=rule, character=hunter.id, card=answer.card))
    announce(table, hunter, [place_of(hunter), *answer.decoys], rule)
    if answer.card and table.board.cards[answer.card].noise == "loud":
        reveal(table, [hunter], Rule.GEAR_NOISE)


def _suppressors(table: Xenohunters, hunter: Character) -> list[Card]:
    cards = (table.board.cards[name] for name in dict.fromkeys(hunter.hand))
    return [card for card in cards if card.effect == "suppressor"]


def _decoys(table: Xenohunters, hunter: Character, card: Card) -> list[str]:
    layout, at = table.layout, place_of(hunter)
    if at == DUCTS:
        return layout.vents
    possible = (table.walkable & layout.station) - {at}
    near = [place for place in layout.order if place in possible and layout.is_within(at, place, card.range)]
    return [*near, DUCTS] if at in layout.vents and DUCTS in possible else near


def _refuse_suppressor(table: Xenohunters, play: Play) -> None:
    raise Illegal(Rule.SENSE_SUPPRESSOR, f"{table.title(play.card.id)} is played only in the answer to a Sense.")


SUPPRESSOR = Effect(_refuse_suppressor, _refuse_suppressor)
