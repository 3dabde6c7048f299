"""A new game, and whether a posted one makes sense."""

from collections import Counter

from tabletop_referee.engine.chance import Chance
from tabletop_referee.engine.prose import counted, listed
from tabletop_referee.engine.refusals import Impossible, require_distinct
from tabletop_referee.games.candyland.actions.movement import ways_to_play
from tabletop_referee.games.candyland.board import Board
from tabletop_referee.games.candyland.position import CandyLand
from tabletop_referee.games.candyland.rules import Rule
from tabletop_schemas.candyland.state import Setup, State, Unit
from tabletop_schemas.game import BaseTable, table_fields


def set_up(table: BaseTable, board: Board, setup: Setup, chance: Chance) -> CandyLand:
    state = State(**table_fields(table), turn=table.players[0], units=[], deck=list(board.deck))
    owners = [player for player in state.players for _ in range(state.options.units_per_player)]
    state.units = [Unit(id=number, player=player, space=0) for number, player in enumerate(owners, 1)]
    return CandyLand(state, board, chance)


def validate(game: CandyLand) -> None:
    _validate_units(game)
    _validate_deck(game)
    _validate_turn(game)


def _validate_units(game: CandyLand) -> None:
    state = game.state
    require_distinct((unit.id for unit in state.units), "/units/{}/id")
    for index, unit in enumerate(state.units):
        if unit.player not in state.players:
            raise Impossible(f"/units/{index}/player", f"{unit.player} is not in this game.")
        if unit.space > game.board.home:
            reason = f"The track ends at {game.board.home}, so no unit can be on {unit.space}."
            raise Impossible(f"/units/{index}/space", reason, Rule.MOVE_ON_MAP)
        if unit.resting and game.board.spaces[unit.space].sticky != "one-turn":
            raise Impossible(f"/units/{index}/resting", f"Space {unit.space} costs no turn.", Rule.STICKY_LOSE_TURN)
    for player in state.players:
        if (count := len(game.units_of(player))) != state.options.units_per_player:
            reason = f"{player} has {counted(count, 'unit')}, not {state.options.units_per_player}."
            raise Impossible("/units", reason, Rule.SETUP_START)
    if len(game.winners) > 1:
        raise Impossible("/units", f"{listed(game.winners)} cannot all be home.", Rule.WIN_HOME)


def _validate_deck(game: CandyLand) -> None:
    state, cards = game.state, game.board.cards
    for name, count in Counter(state.deck).items():
        copies = cards[name].copies if name in cards else 0
        if count > copies:
            reason = f"The deck holds {count} of {name}, and this board has {copies}."
            raise Impossible(f"/deck/{state.deck.index(name)}", reason)
    if state.options.reshuffle == "every-draw" and len(state.deck) != len(game.board.deck):
        raise Impossible("/deck", "With reshuffle=every-draw the deck is always full.", Rule.DECK_RESHUFFLE)


def _validate_turn(game: CandyLand) -> None:
    state = game.state
    if state.turn not in state.players:
        raise Impossible("/turn", f"{state.turn} is not in this game.", Rule.TURN_ORDER)
    if not game.finished and game.loses_turn(state.turn):
        raise Impossible("/turn", f"{state.turn} has no unit free, and so loses this turn.", Rule.STICKY_LOSE_TURN)
    if state.pending is None:
        return
    card = game.board.cards.get(state.pending)
    if card is None:
        raise Impossible("/pending", f"This board has no card {state.pending}.")
    if state.options.reshuffle == "when-empty" and state.deck.count(state.pending) == card.copies:
        raise Impossible("/pending", f"Every {state.pending} card is still in the deck.", Rule.CARD_REVEAL)
    if game.finished or len(ways_to_play(game, card)) < 2:
        raise Impossible("/pending", f"{state.pending} leaves {state.turn} nothing to choose.", Rule.UNITS_CHOOSE)
