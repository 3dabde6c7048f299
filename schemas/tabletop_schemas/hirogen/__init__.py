"""The Hirogen holodeck race's models."""

from tabletop_schemas.game import Models
from tabletop_schemas.hirogen import events
from tabletop_schemas.hirogen.actions import Decide, Hop, Move, Pass, Place, Remove, Step
from tabletop_schemas.hirogen.components import Components
from tabletop_schemas.hirogen.state import Options, Setup, State

MODELS = Models(
    state=State,
    view=State,
    options=Options,
    components=Components,
    setup=Setup,
    actions=(Step, Hop, Pass, Decide, Remove, Move, Place),
    events=events.ALL,
)
