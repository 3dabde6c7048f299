"""Candy Land's models."""

from schemas.candyland import events
from schemas.candyland.actions import Draw, Move
from schemas.candyland.components import Components
from schemas.candyland.state import Options, Setup, State
from schemas.game import Models

MODELS = Models(
    state=State,
    view=State,
    options=Options,
    components=Components,
    setup=Setup,
    actions=(Draw, Move),
    events=events.ALL,
)
