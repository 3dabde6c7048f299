"""Tabletop Referee's game kit. These names, `toolkit` and `drawing` are the package's public Python API."""

from tabletop_referee.engine.actions import ActionRule
from tabletop_referee.engine.catalogue import Catalogue, printed, ruling, supplied
from tabletop_referee.engine.game import Game, Sight
from tabletop_referee.engine.refusals import Illegal, Impossible
from tabletop_referee.engine.table import Table
from tabletop_schemas.base import Model
from tabletop_schemas.cards import Card
from tabletop_schemas.game import Action, Event, Standing
from tabletop_schemas.game import BaseOptions as Options
from tabletop_schemas.table import State

__all__ = [
    "Action",
    "ActionRule",
    "Card",
    "Catalogue",
    "Event",
    "Game",
    "Illegal",
    "Impossible",
    "Model",
    "Options",
    "Sight",
    "Standing",
    "State",
    "Table",
    "printed",
    "ruling",
    "supplied",
]
