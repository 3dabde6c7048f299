"""A sentence for each event."""

from tabletop_referee import Event
from tabletop_referee.toolkit import titled
from tabletop_schemas.candyland import events

from .actions.movement import hindrance
from .board import card_in_words
from .position import CandyLand
from .rules import Rule


def narrate(table: CandyLand, event: Event) -> str:
    board, names = table.board, {unit.id: table.name_of(unit) for unit in table.state.units}
    match event:
        case events.Drew(player=player, card=card):
            return f"{player} draws {card_in_words(board.cards[card])}."
        case events.Moved(unit=unit, from_=start, to=to):
            verb = "takes the shortcut" if event.rule == Rule.SHORTCUT_TAKE else "moves" if to > start else "goes back"
            label = "home" if to == board.home else titled(board.spaces[to].name or "")
            return f"{names[unit]} {verb} from {start} to {to}{f' ({label})' if label else ''}."
        case events.Stayed(unit=unit, space=space):
            return f"{names[unit]} stays on {space}."
        case events.Stuck(rule=Rule.STICKY_LOSE_TURN, unit=unit):
            return f"{names[unit]} must sit out a turn."
        case events.Stuck(unit=unit, space=space):
            return f"{names[unit]} is stuck until {board.spaces[space].terrain} is drawn."
        case events.Wasted(player=player, card=card):
            reasons = (hindrance(table, unit, board.cards[card]) for unit in table.units_of(player))
            return " ".join(reason.detail for reason in reasons if reason)
        case events.MustChoose(player=player):
            return f"{player} must choose a move."
        case events.Skipped(player=player):
            return f"{player} loses a turn."
        case events.Reshuffled():
            return "The discards are shuffled into a new deck."
    raise NotImplementedError(event)
