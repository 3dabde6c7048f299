"""The rest of the game kit, for larger games: boards, grids, bounded values, wording, and a state of any shape."""

from tabletop_referee.engine.actions import Listing
from tabletop_referee.engine.boards import Boards, per_board
from tabletop_referee.engine.endings import Ending
from tabletop_referee.engine.grids import DIRECTIONS, NO_CELL, Hex, Square, cell_name, not_in_legend, read_rows
from tabletop_referee.engine.paths import by_length, distances, explore, path_to, route_of, shortest_path
from tabletop_referee.engine.prose import (
    counted,
    listed,
    rolled_against,
    sentence,
    sentences,
    spaced,
    titled,
    winning_faces,
)
from tabletop_referee.engine.sight import Choices
from tabletop_referee.engine.table import CoreRules, Table
from tabletop_referee.engine.turn_order import Decision
from tabletop_referee.engine.validation import flag, require_distinct, require_players, rests_on, separately
from tabletop_schemas.base import MAX_COUNT, Cell, Count, Label, Name, PlayerName, Players, pattern, words
from tabletop_schemas.game import BaseComponents, BaseState, type_of
from tabletop_schemas.maps import Map
from tabletop_schemas.table import Ended
from tabletop_schemas.words import Description, GlossaryEntry, Guide, Role, SeatRole

__all__ = [
    "DIRECTIONS",
    "MAX_COUNT",
    "NO_CELL",
    "BaseComponents",
    "BaseState",
    "BaseTable",
    "Boards",
    "Cell",
    "Choices",
    "CoreRules",
    "Count",
    "Decision",
    "Description",
    "Ended",
    "Ending",
    "GlossaryEntry",
    "Guide",
    "Hex",
    "Label",
    "Listing",
    "Map",
    "Name",
    "PlayerName",
    "Players",
    "Position",
    "Role",
    "SeatRole",
    "Square",
    "by_length",
    "cell_name",
    "counted",
    "distances",
    "explore",
    "flag",
    "listed",
    "not_in_legend",
    "path_to",
    "pattern",
    "per_board",
    "read_rows",
    "require_distinct",
    "require_players",
    "rests_on",
    "rolled_against",
    "route_of",
    "sentence",
    "sentences",
    "separately",
    "shortest_path",
    "spaced",
    "titled",
    "type_of",
    "winning_faces",
    "words",
]

# The names that a game may also know these by.
BaseTable = BaseState
Position = Table
