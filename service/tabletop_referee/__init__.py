"""Tabletop Referee's game kit. These names, `toolkit` and `drawing` are the package's public Python API."""

from tabletop_referee.engine.actions import ActionRule, action, simultaneous
from tabletop_referee.engine.catalogue import Catalogue, printed, ruling, supplied
from tabletop_referee.engine.choosing import Choose
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.hidden import Hidden, Private
from tabletop_referee.engine.match import Match
from tabletop_referee.engine.refusals import BadGame, Illegal, Impossible
from tabletop_referee.engine.sight import Sight
from tabletop_referee.engine.table import Table
from tabletop_referee.engine.turn_order import AllAtOnce, ByPiece, BySeat, InPhases
from tabletop_referee.loading import load_game
from tabletop_schemas.base import Model
from tabletop_schemas.cards import Card, Suit
from tabletop_schemas.game import Action, Event, Standing
from tabletop_schemas.game import BaseOptions as Options
from tabletop_schemas.table import State

__all__ = [
    "Action",
    "ActionRule",
    "AllAtOnce",
    "BadGame",
    "ByPiece",
    "BySeat",
    "Card",
    "Catalogue",
    "Choose",
    "Event",
    "Game",
    "Hidden",
    "Illegal",
    "Impossible",
    "InPhases",
    "Match",
    "Model",
    "Options",
    "Private",
    "Sight",
    "Standing",
    "State",
    "Suit",
    "Table",
    "action",
    "load_game",
    "printed",
    "ruling",
    "simultaneous",
    "supplied",
]
