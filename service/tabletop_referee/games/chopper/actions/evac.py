"""Getting to the chopper."""

from tabletop_referee import Illegal
from tabletop_referee.games.chopper.actions.turn import figure_action
from tabletop_referee.games.chopper.position import Chopper, hex_of
from tabletop_referee.games.chopper.rules import Rule
from tabletop_referee.toolkit import rolled_against, winning_faces
from tabletop_schemas.chopper.actions import BoardChopper
from tabletop_schemas.chopper.events import Boarded, Fell
from tabletop_schemas.chopper.state import Figure

CLIMBS_ON = 2


def check_boarding(game: Chopper, figure: Figure) -> None:
    state, name = game.state, game.subject(figure)
    if figure is game.predator:
        raise Illegal(Rule.EVAC_START_OF_TURN, "Only a Soldier may try to board the chopper.")
    if "board" in state.spent:
        raise Illegal(Rule.EVAC_FALL, f"{name} fell off the rope, and cannot try again this turn.")
    moved = "move" in state.spent
    began_at = state.moved_from if moved and state.moved_from else hex_of(figure)
    if game.board.terrain[began_at] != "evac":
        raise Illegal(Rule.EVAC_START_OF_TURN, f"{name} began this turn on {began_at}, which is not an Evac hex.")
    if moved:
        raise Illegal(Rule.EVAC_USES_MOVE, f"{name} has moved this turn, and boarding takes the whole move action.")
    if ("melee" in state.spent or "shoot" in state.spent) and not state.options.attack_before_boarding:
        raise Illegal(Rule.EVAC_FIRST_ACTION, f"{name} has attacked this turn, and boarding must come first.")


def climb(game: Chopper, soldier: Figure) -> None:
    name, at = game.subject(soldier), hex_of(soldier)
    game.state.spent.append("board")
    roll = game.chance.die(Rule.EVAC_BOARD, f"{name} climbs the rope, and is aboard on {winning_faces(CLIMBS_ON)}")
    if roll < CLIMBS_ON:
        text = f"{name} falls off the rope: {rolled_against(roll, CLIMBS_ON)}."
        game.tell(Fell(rule=Rule.EVAC_FALL, text=text, figure=soldier.id, at=at, roll=roll, needed=CLIMBS_ON))
        return
    soldier.status, soldier.at = "aboard", None
    text = f"{name} gets to the chopper: {rolled_against(roll, CLIMBS_ON)}."
    game.tell(Boarded(rule=Rule.EVAC_BOARD, text=text, figure=soldier.id, at=at, roll=roll, needed=CLIMBS_ON))


BOARD = figure_action(BoardChopper, check_boarding, climb)
