"""A turn: draw a card, choose how to play it if there is a choice, and pass the turn on."""

from collections.abc import Iterator

from tabletop_referee import ActionRule, Illegal
from tabletop_schemas.candyland.actions import Draw, Move
from tabletop_schemas.candyland.components import Card
from tabletop_schemas.candyland.events import Drew, MustChoose, Reshuffled, Skipped, Wasted
from tabletop_schemas.candyland.state import Unit

from ..board import card_in_words
from ..position import CandyLand
from ..rules import Rule
from .movement import check_destination, hindrance, move_unit, ways_to_play


def apply_draw(game: CandyLand, draw: Draw) -> None:
    player, name = draw.player, _reveal(game)
    card = game.board.cards[name]
    match ways_to_play(game, card):
        case []:
            _waste(game, name)
        case [(unit, to)]:
            _play(game, unit, card, to)
        case ways:
            game.state.pending = name
            rule = Rule.MOVE_AUTO_END if ways[0][0] is ways[-1][0] else Rule.UNITS_CHOOSE
            game.tell(MustChoose(rule=rule, text=f"{player} must choose a move.", player=player, card=name))


def check_move(game: CandyLand, move: Move) -> Move:
    if not game.state.pending:
        raise Illegal(Rule.CARD_REVEAL, f"{move.player} must draw a card before moving.")
    unit, card = game.unit(move.unit), game.board.cards[game.state.pending]
    if unit is None or unit.player != move.player:
        raise Illegal(Rule.MOVE_OWN_UNITS, f"Unit {move.unit} is not one of {move.player}'s.")
    if refusal := hindrance(game, unit, card):
        raise refusal
    return Move(player=move.player, unit=unit.id, to=check_destination(game, unit, card, move.to))


def apply_move(game: CandyLand, move: Move) -> None:
    card = game.board.cards[str(game.state.pending)]
    game.state.pending = None
    unit, to = next((unit, to) for unit, to in ways_to_play(game, card) if (unit.id, to) == (move.unit, move.to))
    _play(game, unit, card, to)


def legal_moves(game: CandyLand, player: str) -> Iterator[Move]:
    if game.state.pending:
        for unit, to in ways_to_play(game, game.board.cards[game.state.pending]):
            yield Move(player=player, unit=unit.id, to=to)


DRAW = ActionRule(Draw, apply_draw)
MOVE = ActionRule(Move, apply_move, check=check_move, legal=legal_moves)


def resign(game: CandyLand, player: str) -> None:
    state = game.state
    state.units = [unit for unit in state.units if unit.player != player]
    if player == state.turn or game.finished:
        state.pending = None
    if player == state.turn and not game.finished:
        _pass_turn(game)


def _reveal(game: CandyLand) -> str:
    state, player = game.state, game.state.turn
    if not state.deck:
        state.deck = list(game.board.deck)
        game.tell(Reshuffled(rule=Rule.DECK_RESHUFFLE, text="The discards are shuffled into a new deck."))
    if not game.is_deck_in_order:
        state.deck.sort(key=game.board.card_order.__getitem__)
        game.is_deck_in_order = True
    name = game.chance.pick(state.deck, Rule.CARD_REVEAL, f"{player} draws a card")
    if state.options.reshuffle == "when-empty":
        state.deck.remove(name)
    if game.is_watched:
        text = f"{player} draws {card_in_words(game.board.cards[name])}."
        game.tell(Drew(rule=Rule.CARD_REVEAL, text=text, player=player, card=name))
    return name


def _waste(game: CandyLand, name: str) -> None:
    player, card = game.state.turn, game.board.cards[name]
    reasons = [why for unit in game.units_of(player) if (why := hindrance(game, unit, card))]
    rule = reasons[0].rule if len(reasons) == 1 else Rule.UNITS_CHOOSE
    game.tell(Wasted(rule=rule, text=" ".join(why.detail for why in reasons), player=player, card=name))
    _wake(game, player)
    _pass_turn(game)


def _play(game: CandyLand, unit: Unit, card: Card, to: int) -> None:
    # Waking comes first, so that a unit which is caught by this very move still owes its turn.
    _wake(game, unit.player)
    move_unit(game, unit, card, to)
    if not game.finished:
        _pass_turn(game)


def _wake(game: CandyLand, player: str) -> None:
    for unit in game.state.units:
        if unit.player == player:
            unit.resting = False


def _pass_turn(game: CandyLand) -> None:
    state = game.state
    while True:
        player = state.turn = game.player_after(state.turn)
        if not game.loses_turn(player):
            return
        game.tell(Skipped(rule=Rule.STICKY_LOSE_TURN, text=f"{player} loses a turn.", player=player))
        _wake(game, player)
