"""Connect Four: drop discs into an upright grid, and be the first with four in a line."""

from typing import Literal

from tabletop_referee import Action, Catalogue, Game, Illegal, Sight, State, Table, printed
from tabletop_referee.scene import Cell, Piece, Scene

COLUMNS, HEIGHT = "ABCDEFG", 6
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Rule(Catalogue):
    DROP = printed("connect-four.turn.drop", "Drop a disc into a column that is not full. It falls as far as it can.")
    WIN = printed("connect-four.win.line", "Four of your discs in a line win: across, upright or on a diagonal.")
    DRAW = printed("connect-four.win.full", "If the grid fills with no such line, the game is drawn.")


class ConnectFour(State):
    columns: list[list[str]]
    """From the left. Each lists whose discs it holds, from the bottom."""


class Drop(Action):
    """Drop a disc into a column, lettered from the left."""

    column: Literal["A", "B", "C", "D", "E", "F", "G"]


def set_up(table: Table[ConnectFour]) -> None:
    table.state.columns = [[] for _ in COLUMNS]


def scene(sight: Sight[ConnectFour, None]) -> Scene:
    cells, discs = [], [Piece("disc", player=player) for player in sight.to_act]
    for x, (letter, column) in enumerate(zip(COLUMNS, sight.view.columns, strict=True)):
        names = [f"{letter}{y + 1}" for y in range(HEIGHT)]
        cells += [
            Cell(name, x, HEIGHT - 1 - y, shape="circle", means={"column": letter}) for y, name in enumerate(names)
        ]
        discs += [Piece("disc", on=name, player=player) for name, player in zip(names, column, strict=False)]
    return Scene(cells, discs, covers=["columns"])


game = Game(
    "connect-four", "Connect Four", players=range(2, 3), state=ConnectFour, rules=Rule, set_up=set_up, scene=scene
)


def check_drop(table: Table[ConnectFour], action: Drop) -> None:
    if len(table.state.columns[COLUMNS.index(action.column)]) >= HEIGHT:
        raise Illegal(Rule.DROP, f"Column {action.column} is full.")


def has_line(columns: list[list[str]], player: str) -> bool:
    own = {(x, y) for x, column in enumerate(columns) for y, owner in enumerate(column) if owner == player}
    return any(all((x + n * dx, y + n * dy) in own for n in (1, 2, 3)) for x, y in own for dx, dy in DIRECTIONS)


@game.action(Drop, check=check_drop)
def drop(table: Table[ConnectFour], action: Drop) -> None:
    columns = table.state.columns
    columns[COLUMNS.index(action.column)].append(action.player)
    table.tell(Rule.DROP, f"{action.player} drops a disc into column {action.column}.")
    if has_line(columns, action.player):
        table.finish(Rule.WIN, [action.player])
    elif all(len(column) == HEIGHT for column in columns):
        table.finish(Rule.DRAW, [])
    else:
        table.end_turn()
