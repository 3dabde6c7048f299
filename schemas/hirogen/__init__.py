"""The Hirogen holodeck race's models."""

from schemas.game import Models
from schemas.hirogen import events
from schemas.hirogen.actions import Decide, Hop, Move, Pass, Place, Remove, Step
from schemas.hirogen.components import Components
from schemas.hirogen.state import Options, Setup, State

MODELS = Models(
    state=State,
    view=State,
    options=Options,
    components=Components,
    setup=Setup,
    actions=(Step, Hop, Pass, Decide, Remove, Move, Place),
    events=events.ALL,
)
