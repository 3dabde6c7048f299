"""A turn: draw a card, choose how to play it if there is a choice, and pass the turn on."""

from tabletop_referee import Illegal, action
from tabletop_schemas.candyland.actions import Draw, Move
from tabletop_schemas.candyland.components import Card
from tabletop_schemas.candyland.events import Drew, MustChoose, Reshuffled, Wasted
from tabletop_schemas.candyland.state import Unit

from ..position import CandyLand
from ..rules import Rule
from .movement import check_destination, hindrance, move_unit, ways_to_play


@action(Draw)
def draw_card(table: CandyLand, draw: Draw) -> None:
    name = _reveal(table)
    card = table.board.cards[name]
    match ways_to_play(table, card):
        case []:
            _waste(table, name)
        case [(unit, to)]:
            _play(table, unit, card, to)
        case ways:
            table.state.pending = name
            rule = Rule.MOVE_AUTO_END if ways[0][0] is ways[-1][0] else Rule.UNITS_CHOOSE
            table.tell(MustChoose(rule=rule, player=draw.player, card=name))


def require_card(table: CandyLand, move: Draw | Move) -> None:
    if move.player == table.state.turn and not table.state.pending:
        raise Illegal(Rule.CARD_REVEAL, f"{move.player} must draw a card before moving.")


def check_move(table: CandyLand, move: Move) -> Move:
    unit, card = table.unit(move.unit), table.pending_card
    if unit is None or unit.player != move.player:
        raise Illegal(Rule.MOVE_OWN_UNITS, f"Unit {move.unit} is not one of {move.player}'s.")
    if refusal := hindrance(table, unit, card):
        raise refusal
    return Move(player=move.player, unit=unit.id, to=check_destination(table, unit, card, move.to))


def legal_moves(table: CandyLand, player: str) -> list[Move]:
    return [Move(player=player, unit=unit.id, to=to) for unit, to in ways_to_play(table, table.pending_card)]


@action(Move, check=check_move, legal=legal_moves, asked=True)
def choose_move(table: CandyLand, move: Move) -> None:
    card, table.state.pending = table.pending_card, None
    unit, to = next((unit, to) for unit, to in ways_to_play(table, card) if (unit.id, to) == (move.unit, move.to))
    _play(table, unit, card, to)


def resign(table: CandyLand, player: str) -> None:
    state = table.state
    state.units = [unit for unit in state.units if unit.player != player]
    if player == state.turn or table.finished:
        state.pending = None


def _reveal(table: CandyLand) -> str:
    state, board = table.state, table.board
    if not state.deck:
        state.deck = list(board.deck)
        table.tell(Reshuffled(rule=Rule.DECK_RESHUFFLE))
    name = table.draw(Rule.CARD_REVEAL, state.deck, f"{state.turn} draws a card", order=board.card_order.get)
    if state.options.reshuffle == "every-draw":
        state.deck = list(board.deck)
    table.tell(Drew(rule=Rule.CARD_REVEAL, player=state.turn, card=name))
    return name


def _waste(table: CandyLand, name: str) -> None:
    player, card = table.state.turn, table.board.cards[name]
    reasons = [why for unit in table.units_of(player) if (why := hindrance(table, unit, card))]
    rule = reasons[0].rule if len(reasons) == 1 else Rule.UNITS_CHOOSE
    table.tell(Wasted(rule=rule, player=player, card=name))
    table.wake(player)
    table.end_turn()


def _play(table: CandyLand, unit: Unit, card: Card, to: int) -> None:
    # Waking comes first, so that a unit which is caught by this very move still owes its turn.
    table.wake(unit.player)
    move_unit(table, unit, card, to)
    if not table.finished:
        table.end_turn()
