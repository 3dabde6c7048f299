"""Where a card takes a unit, and what happens there."""

from bisect import bisect_right

from tabletop_referee import Illegal
from tabletop_referee.toolkit import listed, titled
from tabletop_schemas.candyland.components import Card
from tabletop_schemas.candyland.events import Moved, Stayed, Stuck
from tabletop_schemas.candyland.state import Unit

from ..position import CandyLand
from ..rules import Rule


def ways_to_play(table: CandyLand, card: Card) -> list[tuple[Unit, int]]:
    """Each unit that the player in turn could move by the card, with each space that it could stop on."""
    return [
        (unit, to)
        for unit in table.state.units
        if unit.player == table.state.turn and not _held(table, unit, card)
        for to in destinations(table, unit, card)
    ]


def hindrance(table: CandyLand, unit: Unit, card: Card) -> Illegal | None:
    """Why the card cannot be played on this unit."""
    if (refusal := _held(table, unit, card)) or destinations(table, unit, card):
        return refusal
    return Illegal(
        Rule.MOVE_HOME, f"{table.name_of(unit)} would reach home with points left, and the finish must be exact."
    )


def _held(table: CandyLand, unit: Unit, card: Card) -> Illegal | None:
    space = table.board.spaces[unit.space]
    if table.is_home(unit):
        return Illegal(Rule.UNITS_CHOOSE, f"{table.name_of(unit)} is already home.")
    if unit.resting:
        return Illegal(Rule.STICKY_LOSE_TURN, f"{table.name_of(unit)} sits out this turn on {unit.space}.")
    if space.sticky == "until-terrain" and space.terrain != card.terrain:
        detail = f"{table.name_of(unit)} is stuck on {unit.space} until {space.terrain} is drawn."
        return Illegal(Rule.STICKY_UNTIL_COLOUR, detail)
    return None


def destinations(table: CandyLand, unit: Unit, card: Card) -> list[int]:
    options = table.state.options
    if card.name:
        named = table.board.named[card.name]
        return [unit.space if named < unit.space and options.backward_cards == "ignore" else named]

    allowance = card.count or 1
    matching = table.board.coloured[str(card.terrain)]
    first = bisect_right(matching, unit.space)
    stops = [*matching[first : first + allowance], table.board.home][:allowance]
    if options.direction == "any":
        return stops
    return [] if options.finish == "exact" and len(stops) < allowance else stops[-1:]


def check_destination(table: CandyLand, unit: Unit, card: Card, to: int | None) -> int:
    stops = destinations(table, unit, card)
    if to is None and len(stops) == 1:
        return stops[0]
    if to is None:
        raise Illegal(Rule.MOVE_AUTO_END, f"Say where {table.name_of(unit)} stops: on {listed(stops, 'or')}.")
    if to not in stops:
        rule, reason = _why_not(table, unit, card, to, stops[-1])
        raise Illegal(rule, f"{table.name_of(unit)} can stop on {listed(stops, 'or')}, not on {to}: {reason}.")
    return to


def _why_not(table: CandyLand, unit: Unit, card: Card, to: int, farthest: int) -> tuple[Rule, str]:
    if to > table.board.home:
        return Rule.MOVE_ON_MAP, f"the track ends at {table.board.home}"
    if card.name:
        return Rule.DIRECT_NAMED_SPACE, f"the card names {titled(card.name)}"
    if to < unit.space and table.state.options.direction == "forward":
        return Rule.MOVE_FORWARD_ONLY, "a colour card moves it toward home"
    if to <= unit.space:
        return Rule.MOVE_CLOSER, f"it must end closer to home than {unit.space}"
    if table.board.spaces[to].terrain != card.terrain and to != table.board.home:
        return Rule.COST_STOP_AT_ZERO, f"it stops where it spends its last point, on {card.terrain}"
    if to > farthest:
        return Rule.MOVE_NOT_OVER, f"its allowance is {card.count or 1}"
    return Rule.MOVE_FULL_ALLOWANCE, f"it must spend all {card.count or 1} points"


def move_unit(table: CandyLand, unit: Unit, card: Card, to: int) -> None:
    player, start, space = unit.player, unit.space, table.board.spaces[to]
    if to == start:
        table.tell(Stayed(rule=Rule.DIRECT_BACKWARD, player=player, unit=unit.id, space=to))
        return
    unit.space, unit.resting = space.shortcut or to, space.sticky == "one-turn"
    table.tell(Moved(rule=_moving_rule(table, card, start, to), player=player, unit=unit.id, from_=start, to=to))
    if space.shortcut is not None:
        table.tell(Moved(rule=Rule.SHORTCUT_TAKE, player=player, unit=unit.id, from_=to, to=space.shortcut))
    elif space.sticky:
        rule = Rule.STICKY_LOSE_TURN if unit.resting else Rule.STICKY_UNTIL_COLOUR
        table.tell(Stuck(rule=rule, player=player, unit=unit.id, space=to))


def _moving_rule(table: CandyLand, card: Card, start: int, to: int) -> Rule:
    if card.name:
        return Rule.DIRECT_NAMED_SPACE if to > start else Rule.DIRECT_BACKWARD
    return Rule.MOVE_HOME if to == table.board.home else Rule.COST_MATCHING
