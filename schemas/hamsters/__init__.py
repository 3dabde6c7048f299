"""HamstersOnIce's models."""

from schemas.game import Models
from schemas.hamsters import events
from schemas.hamsters.actions import Face, Fire, Program
from schemas.hamsters.components import Components
from schemas.hamsters.state import Options, Setup, State, View

MODELS = Models(
    state=State,
    view=View,
    options=Options,
    components=Components,
    setup=Setup,
    actions=(Program, Fire, Face),
    events=events.ALL,
)
