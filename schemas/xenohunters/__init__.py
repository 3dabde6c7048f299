"""Xenohunters' models."""

from schemas.game import Models
from schemas.xenohunters import actions, events
from schemas.xenohunters.components import Components
from schemas.xenohunters.setup import Setup
from schemas.xenohunters.state import Options, State
from schemas.xenohunters.view import View

MODELS = Models(
    state=State,
    view=View,
    options=Options,
    components=Components,
    setup=Setup,
    actions=actions.ALL,
    events=events.ALL,
)
