"""Xenohunters' models."""

from tabletop_schemas.game import Models
from tabletop_schemas.xenohunters import actions, events
from tabletop_schemas.xenohunters.components import Components
from tabletop_schemas.xenohunters.setup import Setup
from tabletop_schemas.xenohunters.state import Options, State
from tabletop_schemas.xenohunters.view import View

MODELS = Models(
    state=State,
    view=View,
    options=Options,
    components=Components,
    setup=Setup,
    actions=actions.ALL,
    events=events.ALL,
)
