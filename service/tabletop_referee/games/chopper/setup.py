"""A new game."""

from tabletop_referee import Impossible
from tabletop_referee.toolkit import listed, require_distinct, require_players
from tabletop_schemas.chopper.state import Assignment, Figure, Setup

from .board import SOLDIERS, Board
from .position import Chopper
from .rules import Rule
from .validate import check_sides


def set_up(table: Chopper, setup: Setup) -> None:
    state, board = table.state, table.board
    _check_assignments(setup.figures, state.players, board)
    order = _order_of_play(setup.figures, board)
    owners = _owners(setup.figures, order, state.players)
    state.figures = [
        Figure(id=figure_id, player=owners[figure_id], at=start, wounds=0, status="active")
        for figure_id, start in zip(order, board.starts, strict=True)
    ]
    check_sides(table, "/setup/figures")
    state.turn, state.drops, state.claymores_left = order[0], list(board.drops), board.claymore_supply
    state.camouflaged = bool(board.predator.camouflage) and board.terrain[board.starts[-1]] != "water"


def _check_assignments(assignments: list[Assignment], players: list[str], board: Board) -> None:
    require_distinct((given.id for given in assignments), "/setup/figures/{}/id")
    require_distinct((given.start for given in assignments), "/setup/figures/{}/start", Rule.SETUP_START_HEXES)
    for index, given in enumerate(assignments):
        place = f"/setup/figures/{index}"
        if given.id not in board.sheets:
            reason = f"There is no figure {given.id}: only {listed(board.sheets)}."
            raise Impossible(f"{place}/id", reason, Rule.SETUP_SIDES)
        if given.player is not None:
            require_players(players, [given.player], f"{place}/player", Rule.SETUP_SIDES)
        if given.start and given.id == board.predator.id:
            raise Impossible(f"{place}/start", "The Predator starts on P.", Rule.SETUP_START_HEXES)


def _order_of_play(assignments: list[Assignment], board: Board) -> list[str]:
    placed = {given.start: given.id for given in assignments if given.start}
    others = (figure_id for figure_id in board.sheets if figure_id not in placed.values())
    return [placed.get(start) or next(others) for start in range(1, SOLDIERS + 2)]


def _owners(assignments: list[Assignment], order: list[str], players: list[str]) -> dict[str, str]:
    *soldiers, predator = order
    owners = {given.id: given.player for given in assignments if given.player}

    def figures_held(player: str) -> int:
        return list(owners.values()).count(player)

    owners.setdefault(predator, min(players, key=figures_held))
    squad = [player for player in players if player != owners[predator]]
    for soldier in soldiers:
        owners.setdefault(soldier, min(squad, key=figures_held))
    return owners
