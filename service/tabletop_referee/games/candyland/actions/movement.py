"""Where a card takes a unit, and what happens there."""

from bisect import bisect_right

from tabletop_referee import Illegal
from tabletop_referee.toolkit import listed, titled
from tabletop_schemas.candyland.components import Card
from tabletop_schemas.candyland.events import Moved, Stayed, Stuck
from tabletop_schemas.candyland.state import Unit

from ..position import CandyLand
from ..rules import Rule


def ways_to_play(game: CandyLand, card: Card) -> list[tuple[Unit, int]]:
    """Each unit that the player in turn could move by the card, with each space that it could stop on."""
    return [
        (unit, to)
        for unit in game.state.units
        if unit.player == game.state.turn and not _held(game, unit, card)
        for to in destinations(game, unit, card)
    ]


def hindrance(game: CandyLand, unit: Unit, card: Card) -> Illegal | None:
    """Why the card cannot be played on this unit."""
    if (refusal := _held(game, unit, card)) or destinations(game, unit, card):
        return refusal
    return Illegal(
        Rule.MOVE_HOME, f"{game.name_of(unit)} would reach home with points left, and the finish must be exact."
    )


def _held(game: CandyLand, unit: Unit, card: Card) -> Illegal | None:
    space = game.board.spaces[unit.space]
    if game.is_home(unit):
        return Illegal(Rule.UNITS_CHOOSE, f"{game.name_of(unit)} is already home.")
    if unit.resting:
        return Illegal(Rule.STICKY_LOSE_TURN, f"{game.name_of(unit)} sits out this turn on {unit.space}.")
    if space.sticky == "until-terrain" and space.terrain != card.terrain:
        detail = f"{game.name_of(unit)} is stuck on {unit.space} until {space.terrain} is drawn."
        return Illegal(Rule.STICKY_UNTIL_COLOUR, detail)
    return None


def destinations(game: CandyLand, unit: Unit, card: Card) -> list[int]:
    options = game.state.options
    if card.name:
        named = game.board.named[card.name]
        return [unit.space if named < unit.space and options.backward_cards == "ignore" else named]

    allowance = card.count or 1
    matching = game.board.coloured[str(card.terrain)]
    first = bisect_right(matching, unit.space)
    stops = [*matching[first : first + allowance], game.board.home][:allowance]
    if options.direction == "any":
        return stops
    return [] if options.finish == "exact" and len(stops) < allowance else stops[-1:]


def check_destination(game: CandyLand, unit: Unit, card: Card, to: int | None) -> int:
    stops = destinations(game, unit, card)
    if to is None and len(stops) == 1:
        return stops[0]
    if to is None:
        raise Illegal(Rule.MOVE_AUTO_END, f"Say where {game.name_of(unit)} stops: on {listed(stops, 'or')}.")
    if to not in stops:
        rule, reason = _why_not(game, unit, card, to, stops[-1])
        raise Illegal(rule, f"{game.name_of(unit)} can stop on {listed(stops, 'or')}, not on {to}: {reason}.")
    return to


def _why_not(game: CandyLand, unit: Unit, card: Card, to: int, farthest: int) -> tuple[Rule, str]:
    if to > game.board.home:
        return Rule.MOVE_ON_MAP, f"the track ends at {game.board.home}"
    if card.name:
        return Rule.DIRECT_NAMED_SPACE, f"the card names {titled(card.name)}"
    if to < unit.space and game.state.options.direction == "forward":
        return Rule.MOVE_FORWARD_ONLY, "a colour card moves it toward home"
    if to <= unit.space:
        return Rule.MOVE_CLOSER, f"it must end closer to home than {unit.space}"
    if game.board.spaces[to].terrain != card.terrain and to != game.board.home:
        return Rule.COST_STOP_AT_ZERO, f"it stops where it spends its last point, on {card.terrain}"
    if to > farthest:
        return Rule.MOVE_NOT_OVER, f"its allowance is {card.count or 1}"
    return Rule.MOVE_FULL_ALLOWANCE, f"it must spend all {card.count or 1} points"


def move_unit(game: CandyLand, unit: Unit, card: Card, to: int) -> None:
    start, space = unit.space, game.board.spaces[to]
    if to != start:
        unit.space, unit.resting = space.shortcut or to, space.sticky == "one-turn"
    if game.is_watched:
        _tell_move(game, unit, card, start, to)


def _tell_move(game: CandyLand, unit: Unit, card: Card, start: int, to: int) -> None:
    name, space = game.name_of(unit), game.board.spaces[to]
    if to == start:
        text = f"{name} stays on {to}."
        game.tell(Stayed(rule=Rule.DIRECT_BACKWARD, text=text, player=unit.player, unit=unit.id, space=to))
        return
    _tell_leg(game, unit, start, to, _moving_rule(game, card, start, to), "moves" if to > start else "goes back")
    if space.shortcut is not None:
        _tell_leg(game, unit, to, space.shortcut, Rule.SHORTCUT_TAKE, "takes the shortcut")
    elif space.sticky == "one-turn":
        text = f"{name} must sit out a turn."
        game.tell(Stuck(rule=Rule.STICKY_LOSE_TURN, text=text, player=unit.player, unit=unit.id, space=to))
    elif space.sticky:
        text = f"{name} is stuck until {space.terrain} is drawn."
        game.tell(Stuck(rule=Rule.STICKY_UNTIL_COLOUR, text=text, player=unit.player, unit=unit.id, space=to))


def _moving_rule(game: CandyLand, card: Card, start: int, to: int) -> Rule:
    if card.name:
        return Rule.DIRECT_NAMED_SPACE if to > start else Rule.DIRECT_BACKWARD
    return Rule.MOVE_HOME if to == game.board.home else Rule.COST_MATCHING


def _tell_leg(game: CandyLand, unit: Unit, start: int, to: int, rule: Rule, verb: str) -> None:
    label = "home" if to == game.board.home else titled(game.board.spaces[to].name or "")
    text = f"{game.name_of(unit)} {verb} from {start} to {to}{f' ({label})' if label else ''}."
    game.tell(Moved(rule=rule, text=text, player=unit.player, unit=unit.id, from_=start, to=to))
