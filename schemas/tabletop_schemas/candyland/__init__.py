"""Candy Land's models."""

from tabletop_schemas.candyland import events
from tabletop_schemas.candyland.actions import Draw, Move
from tabletop_schemas.candyland.components import Components
from tabletop_schemas.candyland.state import Options, Setup, State
from tabletop_schemas.game import Models

MODELS = Models(
    state=State,
    view=State,
    options=Options,
    components=Components,
    setup=Setup,
    actions=(Draw, Move),
    events=events.ALL,
)
