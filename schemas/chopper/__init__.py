"""The models of Get to the Chopper!!!"""

from schemas.chopper import events
from schemas.chopper.actions import BoardChopper, EndTurn, Heal, Melee, Move, PlaceClaymore, Shoot
from schemas.chopper.components import Components
from schemas.chopper.state import Options, Setup, State
from schemas.game import Models

MODELS = Models(
    state=State,
    view=State,
    options=Options,
    components=Components,
    setup=Setup,
    actions=(Melee, Shoot, BoardChopper, PlaceClaymore, Heal, EndTurn, Move),
    events=events.ALL,
)
