"""HamstersOnIce's models."""

from tabletop_schemas.game import Models
from tabletop_schemas.hamsters import events
from tabletop_schemas.hamsters.actions import Face, Fire, Program
from tabletop_schemas.hamsters.components import Components
from tabletop_schemas.hamsters.state import Options, Setup, State, View

MODELS = Models(
    state=State,
    view=View,
    options=Options,
    components=Components,
    setup=Setup,
    actions=(Program, Fire, Face),
    events=events.ALL,
)
