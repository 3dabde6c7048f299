"""Whether a figure may take a given path."""

from collections.abc import Sequence

from tabletop_referee import Illegal
from tabletop_referee.toolkit import counted
from tabletop_schemas.chopper.state import Figure

from ..pathfinding import BARS
from ..position import Chopper, hex_of, in_play
from ..rules import Rule


def check_drops(table: Chopper, figure: Figure, drops: Sequence[str]) -> None:
    if drops and figure is table.predator:
        raise Illegal(Rule.MEDICAL_LIMITS, "Only a Soldier can use a medical drop.")
    for index, cell in enumerate(drops):
        if cell not in table.state.drops:
            raise Illegal(Rule.MEDICAL_HEAL, f"There is no medical drop on {cell}.")
        if cell in drops[:index]:
            raise Illegal(Rule.MEDICAL_HEAL, f"The drop on {cell} can be used only once.")
    if len(drops) > figure.wounds:
        wounds, wanted = counted(figure.wounds, "wound"), counted(len(drops), "drop")
        raise Illegal(Rule.MEDICAL_LIMITS, f"{table.subject(figure)} has {wounds}, and so cannot use {wanted}.")


def check_path(table: Chopper, figure: Figure, drops: Sequence[str], path: Sequence[str]) -> None:
    walk = [hex_of(figure), *path]
    if not path and not drops:
        raise Illegal(Rule.MOVE_PATH, "A move needs a path or a hex to go to, unless it heals on the spot.")
    for here, cell in zip(walk, path, strict=False):
        require_hex(table, cell)
        if cell not in table.board.exits[here]:
            advice = " A path lists only the hexes entered." if cell == here else ""
            raise Illegal(Rule.MOVE_PATH, f"{cell} is not next to {here}.{advice}")
    check_length(table, figure, len(path), len(drops), "The path is {} long")
    _check_drops_reached(table, figure, walk, drops)
    if figure is not table.predator:
        _check_jungle(table, figure, walk)
        _check_predator_met(table, figure, path)
        check_room(table, figure, walk[-1])


def require_hex(table: Chopper, cell: str) -> None:
    if cell not in table.board.hexes:
        raise Illegal(Rule.MOVE_PATH, f"{cell} is not a hex of this board.")


def check_length(table: Chopper, figure: Figure, length: int, healed: int, fact: str) -> None:
    allowance, full = table.allowance(figure, healed), table.sheet(figure).move
    if length > allowance:
        wounds = f" with {counted(figure.wounds - healed, 'wound')}" if allowance < full else ""
        rule = Rule.MOVE_ALLOWANCE if length > full else Rule.MOVE_WOUNDS
        raise Illegal(rule, f"{fact.format(hexes(length))}; {table.name(figure)} moves {allowance}{wounds}.")


def check_room(table: Chopper, soldier: Figure, last: str) -> None:
    friend = table.soldier_at(last)
    if friend and friend is not soldier:
        _check_predator_met(table, soldier, [last])
        detail = f"{table.subject(soldier)} may cross {table.name(friend)}'s hex, {last}, but not finish there."
        raise Illegal(Rule.MOVE_THROUGH_SOLDIER, detail)


def hexes(number: int) -> str:
    return counted(number, "hex", "hexes")


def _check_drops_reached(table: Chopper, soldier: Figure, walk: Sequence[str], drops: Sequence[str]) -> None:
    for cell in drops:
        if cell not in walk:
            raise Illegal(Rule.MEDICAL_HEAL, f"The move neither starts on nor enters the drop on {cell}.")
    for healed, steps in enumerate(sorted(map(walk.index, drops))):
        if steps > (allowance := table.allowance(soldier, healed)):
            detail = f"The drop on {walk[steps]} is step {steps}; {table.name(soldier)} moves {allowance} until healed."
            raise Illegal(Rule.MEDICAL_LIMITS, detail)


def _check_jungle(table: Chopper, soldier: Figure, walk: Sequence[str]) -> None:
    exits, jungle, bars = table.board.exits, table.jungle_for(soldier), BARS[table.state.options.jungle_exit]
    for before, here, after in zip(walk, walk[1:], walk[2:], strict=False):
        if here in jungle and exits[here][after] == bars[exits[before][here]]:
            way = "back" if after == before else "straight on"
            detail = (
                f"{table.subject(soldier)} enters the jungle on {here} from {before}, and cannot go {way} to {after}."
            )
            raise Illegal(Rule.JUNGLE_NO_STRAIGHT_EXIT, detail)


def _check_predator_met(table: Chopper, soldier: Figure, path: Sequence[str]) -> None:
    predator = table.predator
    if not in_play(predator) or predator.at not in path:
        return
    name, friend = table.subject(soldier), table.soldier_at(hex_of(predator))
    if friend and friend is not soldier:
        detail = f"{name} cannot enter {predator.at}, which holds both {table.name(predator)} and {table.name(friend)}."
        raise Illegal(Rule.MOVE_FULL_HEX, detail)
    if predator.at in path[:-1]:
        raise Illegal(
            Rule.MOVE_STOP_AT_PREDATOR, f"{name} must stop on {predator.at}, where {table.name(predator)} is."
        )
