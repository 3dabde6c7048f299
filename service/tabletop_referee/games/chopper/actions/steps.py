"""Whether a figure may take a given path."""

from collections.abc import Sequence

from tabletop_referee import Illegal
from tabletop_referee.toolkit import counted
from tabletop_schemas.chopper.state import Figure

from ..pathfinding import barred_heading
from ..position import Chopper, hex_of, in_play
from ..rules import Rule


def check_drops(game: Chopper, figure: Figure, drops: Sequence[str]) -> None:
    if drops and figure is game.predator:
        raise Illegal(Rule.MEDICAL_LIMITS, "Only a Soldier can use a medical drop.")
    for index, cell in enumerate(drops):
        if cell not in game.state.drops:
            raise Illegal(Rule.MEDICAL_HEAL, f"There is no medical drop on {cell}.")
        if cell in drops[:index]:
            raise Illegal(Rule.MEDICAL_HEAL, f"The drop on {cell} can be used only once.")
    if len(drops) > figure.wounds:
        wounds, wanted = counted(figure.wounds, "wound"), counted(len(drops), "drop")
        raise Illegal(Rule.MEDICAL_LIMITS, f"{game.subject(figure)} has {wounds}, and so cannot use {wanted}.")


def check_path(game: Chopper, figure: Figure, path: Sequence[str], drops: Sequence[str]) -> None:
    walk = [hex_of(figure), *path]
    if not path and not drops:
        raise Illegal(Rule.MOVE_PATH, "A move needs a path or a hex to go to, unless it heals on the spot.")
    for here, cell in zip(walk, path, strict=False):
        require_hex(game, cell)
        if cell not in game.board.exits[here]:
            advice = " A path lists only the hexes entered." if cell == here else ""
            raise Illegal(Rule.MOVE_PATH, f"{cell} is not next to {here}.{advice}")
    check_length(game, figure, len(path), len(drops), "The path is {} long")
    _check_drops_reached(game, figure, walk, drops)
    if figure is not game.predator:
        _check_jungle(game, figure, walk)
        _check_predator_met(game, figure, path)
        check_room(game, figure, walk[-1])


def require_hex(game: Chopper, cell: str) -> None:
    if cell not in game.board.hexes:
        raise Illegal(Rule.MOVE_PATH, f"{cell} is not a hex of this board.")


def check_length(game: Chopper, figure: Figure, length: int, healed: int, fact: str) -> None:
    allowance, full = game.allowance(figure, healed), game.sheet(figure).move
    if length > allowance:
        wounds = f" with {counted(figure.wounds - healed, 'wound')}" if allowance < full else ""
        rule = Rule.MOVE_ALLOWANCE if length > full else Rule.MOVE_WOUNDS
        raise Illegal(rule, f"{fact.format(hexes(length))}; {game.name(figure)} moves {allowance}{wounds}.")


def check_room(game: Chopper, soldier: Figure, last: str) -> None:
    friend = game.soldier_at(last)
    if friend and friend is not soldier:
        _check_predator_met(game, soldier, [last])
        detail = f"{game.subject(soldier)} may cross {game.name(friend)}'s hex, {last}, but not finish there."
        raise Illegal(Rule.MOVE_THROUGH_SOLDIER, detail)


def hexes(number: int) -> str:
    return counted(number, "hex", "hexes")


def _check_drops_reached(game: Chopper, soldier: Figure, walk: Sequence[str], drops: Sequence[str]) -> None:
    for cell in drops:
        if cell not in walk:
            raise Illegal(Rule.MEDICAL_HEAL, f"The move neither starts on nor enters the drop on {cell}.")
    for healed, steps in enumerate(sorted(map(walk.index, drops))):
        if steps > (allowance := game.allowance(soldier, healed)):
            detail = f"The drop on {walk[steps]} is step {steps}; {game.name(soldier)} moves {allowance} until healed."
            raise Illegal(Rule.MEDICAL_LIMITS, detail)


def _check_jungle(game: Chopper, soldier: Figure, walk: Sequence[str]) -> None:
    if game.sheet(soldier).tracker:
        return
    exits, jungle_exit = game.board.exits, game.state.options.jungle_exit
    for before, here, after in zip(walk, walk[1:], walk[2:], strict=False):
        if exits[here][after] == barred_heading(game.board, jungle_exit, here, exits[before][here]):
            way = "back" if after == before else "straight on"
            detail = (
                f"{game.subject(soldier)} enters the jungle on {here} from {before}, and cannot go {way} to {after}."
            )
            raise Illegal(Rule.JUNGLE_NO_STRAIGHT_EXIT, detail)


def _check_predator_met(game: Chopper, soldier: Figure, path: Sequence[str]) -> None:
    predator = game.predator
    if not in_play(predator) or predator.at not in path:
        return
    name, friend = game.subject(soldier), game.soldier_at(hex_of(predator))
    if friend and friend is not soldier:
        detail = f"{name} cannot enter {predator.at}, which holds both {game.name(predator)} and {game.name(friend)}."
        raise Illegal(Rule.MOVE_FULL_HEX, detail)
    if predator.at in path[:-1]:
        raise Illegal(Rule.MOVE_STOP_AT_PREDATOR, f"{name} must stop on {predator.at}, where {game.name(predator)} is.")
