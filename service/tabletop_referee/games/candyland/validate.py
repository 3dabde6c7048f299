"""Whether a posted state makes sense."""

from collections import Counter

from tabletop_referee import Impossible
from tabletop_referee.toolkit import counted, flag, listed, require_distinct, require_players, rests_on, separately

from .actions.movement import ways_to_play
from .position import CandyLand
from .rules import Rule


def validate(table: CandyLand) -> None:
    separately(_validate_units, table)
    separately(_validate_deck, table)
    separately(_validate_turn, table)


def _validate_units(table: CandyLand) -> None:
    state = table.state
    require_distinct((unit.id for unit in state.units), "/units/{}/id")
    require_players(table.playing, (unit.player for unit in state.units), "/units/{}/player")
    for index, unit in enumerate(state.units):
        if unit.space > table.board.home:
            reason = f"The track ends at {table.board.home}, so no unit can be on {unit.space}."
            flag(f"/units/{index}/space", reason, Rule.MOVE_ON_MAP)
        elif unit.resting and table.board.spaces[unit.space].sticky != "one-turn":
            flag(f"/units/{index}/resting", f"Space {unit.space} costs no turn.", Rule.STICKY_LOSE_TURN)
    for player in table.playing:
        if (count := len(table.units_of(player))) != state.options.units_per_player:
            reason = f"{player} has {counted(count, 'unit')}, not {state.options.units_per_player}."
            flag("/units", reason, Rule.SETUP_START, unless="/units/*/player")
    rests_on("/units")
    if len(table.winners) > 1:
        flag("/units", f"{listed(table.winners)} cannot all be home.", Rule.WIN_HOME)


def _validate_deck(table: CandyLand) -> None:
    state, cards = table.state, table.board.cards
    for name, count in Counter(state.deck).items():
        copies = cards[name].copies if name in cards else 0
        if count > copies:
            reason = f"The deck holds {count} of {name}, and this board has {copies}."
            flag(f"/deck/{state.deck.index(name)}", reason)
    if state.options.reshuffle == "every-draw" and len(state.deck) != len(table.board.deck):
        flag("/deck", "With reshuffle=every-draw the deck is always full.", Rule.DECK_RESHUFFLE)


def _validate_turn(table: CandyLand) -> None:
    state = table.state
    rests_on("/turn", "/units")
    if not table.finished and table.loses_turn(state.turn):
        raise Impossible("/turn", f"{state.turn} has no unit free, and so loses this turn.", Rule.STICKY_LOSE_TURN)
    if state.pending is None:
        return
    card = table.board.cards.get(state.pending)
    if card is None:
        raise Impossible("/pending", f"This board has no card {state.pending}.")
    if state.options.reshuffle == "when-empty" and state.deck.count(state.pending) == card.copies:
        flag("/pending", f"Every {state.pending} card is still in the deck.", Rule.CARD_REVEAL)
    if table.finished or len(ways_to_play(table, card)) < 2:
        flag("/pending", f"{state.pending} leaves {state.turn} nothing to choose.", Rule.UNITS_CHOOSE)
