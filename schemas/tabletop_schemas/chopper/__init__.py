"""The models of Get to the Chopper!!!"""

from tabletop_schemas.chopper import events
from tabletop_schemas.chopper.actions import BoardChopper, EndTurn, Heal, Melee, Move, PlaceClaymore, Shoot
from tabletop_schemas.chopper.components import Components
from tabletop_schemas.chopper.state import Options, Setup, State
from tabletop_schemas.game import Models

MODELS = Models(
    state=State,
    view=State,
    options=Options,
    components=Components,
    setup=Setup,
    actions=(Melee, Shoot, BoardChopper, PlaceClaymore, Heal, EndTurn, Move),
    events=events.ALL,
)
