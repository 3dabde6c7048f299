"""Candy Land in the players' words."""

from collections.abc import Iterator

from tabletop_referee import Sight
from tabletop_referee.toolkit import (
    Description,
    GlossaryEntry,
    Guide,
    Role,
    SeatRole,
    counted,
    listed,
    sentence,
    sentences,
    spaced,
    titled,
)
from tabletop_schemas.candyland.actions import Draw, Move
from tabletop_schemas.candyland.components import Card, Space
from tabletop_schemas.candyland.state import State

from .board import Board, card_in_words
from .position import CandyLand

TOPICS = {
    "card": "Cards",
    "deck": "Cards",
    "direct": "Picture cards",
    "cost": "Moving",
    "shortcut": "Shortcuts",
    "sticky": "Sticky spaces",
    "units": "Several units",
}


def describe(sight: Sight[State, Board], action: Draw | Move) -> Description:
    if isinstance(action, Draw):
        return Description(label="Draw a card")
    table = CandyLand(sight.view, sight.board)
    unit, to = table.unit(action.unit), action.to
    assert unit and to is not None
    name = "your unit" if table.state.options.units_per_player == 1 else f"unit {unit.id}"
    if to == unit.space:
        return Description(label=f"Spend the card on {name}, which stays on {to}")
    space, choice, warning = table.board.spaces[to], _place(table.board, to), None
    if space.shortcut is not None:
        choice += f", then by the shortcut to {_place(table.board, space.shortcut)}"
    elif space.sticky:
        warning = f"{sentence(name)} then {_held(space)}."
    if (lost := unit.space - (space.shortcut or to)) > 0:
        warning = sentences(f"{sentence(name)} goes back {counted(lost, 'space')}.", warning)
    group = f"Move {name} from {unit.space or 'the start'}"
    return Description(label=f"{group} to {choice}", warning=warning, group=group, choice=choice)


def _place(board: Board, number: int) -> str:
    space = board.spaces[number]
    look = "home" if number == board.home else titled(space.name) if space.name else spaced(str(space.terrain))
    return f"{number} ({look})"


def _held(space: Space) -> str:
    if space.sticky == "one-turn":
        return "sits out a turn"
    return f"is stuck until you draw {spaced(str(space.terrain))}"


def guide(sight: Sight[State, Board]) -> Guide:
    table = CandyLand(sight.view, sight.board)
    state, options = table.state, table.state.options
    count = options.units_per_player
    units = {1: "your unit", 2: "both of your units"}.get(count, f"all {count} of your units")
    turn = [
        "Draw a card. A colour takes a unit to the next space of that colour, and a double to the one after.",
        options.direction == "any" and "You may stop short, on an earlier space of the card's colour.",
        any(card.name for card in table.board.cards.values())
        and "A picture takes the unit to that place"
        + (", even backward." if options.backward_cards == "apply" else ", unless it is already past it."),
        options.units_per_player > 1 and "You choose which of your units the card moves.",
        "Home counts as every colour, and a card that would take a unit past it is wasted."
        if options.finish == "exact" and options.direction == "forward"
        else "When no space of the colour is left, the unit goes home.",
        "Each card comes from the full deck."
        if options.reshuffle == "every-draw"
        else f"When all {counted(len(table.board.deck), 'card')} are drawn, they are shuffled again.",
    ]
    card = state.pending and card_in_words(table.board.cards[state.pending])
    return Guide(
        goal=f"Be the first to bring {units} home, to space {table.board.home}.",
        roles=[Role(name="Racer", text="Everyone runs the same race, and draws from one deck.")],
        seats=[_seat(table, player) for player in state.players],
        turn=[point for point in turn if isinstance(point, str)],
        glossary=[*_units(table), *_cards(table), *_spaces(table)],
        status=f"{state.turn} chooses how to play the {card} card." if card else f"{state.turn} draws a card.",
    )


def _seat(table: CandyLand, player: str) -> SeatRole:
    numbers = [unit.id for unit in table.units_of(player)]
    return SeatRole(role="Racer", plays=f"{'unit' if len(numbers) == 1 else 'units'} {listed(numbers)}")


def _units(table: CandyLand) -> Iterator[GlossaryEntry]:
    for unit in table.state.units:
        space, left = table.board.spaces[unit.space], table.board.home - unit.space
        now = f"{unit.player}'s, on {unit.space or 'the start'}, {counted(left, 'space')} from home"
        if unit.resting or space.sticky == "until-terrain":
            now += ", sitting out a turn" if unit.resting else f", stuck until {spaced(str(space.terrain))} is drawn"
        yield GlossaryEntry(
            term=f"Unit {unit.id}",
            topic="Units",
            text="Moves by its player's cards. It can share a space with any others.",
            now=now if left else f"{unit.player}'s, home",
            pieces=[str(unit.id)],
        )


def _cards(table: CandyLand) -> Iterator[GlossaryEntry]:
    board = table.board
    for name, card in board.cards.items():
        spaces = [board.named[card.name]] if card.name else board.coloured[str(card.terrain)]
        yield GlossaryEntry(
            term=sentence(card_in_words(card)),
            topic="Cards",
            text=f"{effect(board, card)} The deck has {card.copies} in {len(board.deck)}.",
            now=f"{table.state.deck.count(name)} left to draw",
            pieces=[name],
            cells=[str(number) for number in spaces],
        )


def effect(board: Board, card: Card) -> str:
    if card.name:
        return f"This card takes a unit to space {board.named[card.name]}."
    nth = ("next", "second", "third", "fourth")[(card.count or 1) - 1]
    return f"This card takes a unit on to the {nth} {spaced(str(card.terrain))} space."


def _spaces(table: CandyLand) -> Iterator[GlossaryEntry]:
    def entry(number: int, term: str, text: str) -> GlossaryEntry:
        return GlossaryEntry(term=term, topic="Spaces", text=text, cells=[str(number)])

    yield entry(0, "Start", "Every unit begins here.")
    for number, space in enumerate(table.board.spaces):
        if space.shortcut is not None:
            yield entry(number, f"Shortcut on {number}", f"A unit that stops here goes on to {space.shortcut}.")
        elif space.sticky:
            term = f"{titled(space.name) if space.name else 'Sticky space'} on {number}"
            yield entry(number, term, f"A unit that stops here {_held(space)}.")
        elif space.name and number not in (0, table.board.home) and space.name not in table.board.cards:
            yield entry(number, titled(space.name), "No picture card leads here.")
    yield entry(table.board.home, "Home", "The end of the track. A unit that gets here is finished.")
