"""The actions that name no target: boarding the chopper, claymores, and the Predator's healing."""

from tabletop_referee import Illegal
from tabletop_referee.toolkit import counted, rolled_against, winning_faces
from tabletop_schemas.chopper.actions import BoardChopper, Heal, PlaceClaymore
from tabletop_schemas.chopper.events import Boarded, ClaymorePlaced, ClaymoreTriggered, Fell, Healed, HealFailed
from tabletop_schemas.chopper.state import Figure

from ..position import Chopper, hex_of
from ..rules import Rule
from .strikes import claymore_blast
from .turn import figure_action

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


BOARD = figure_action(BoardChopper, check_boarding, climb, lambda game, figure: game.terrain_under(figure) == "evac")


def check_claymore(game: Chopper, figure: Figure) -> None:
    state, name = game.state, game.subject(figure)
    if not game.sheet(figure).claymores:
        raise Illegal(Rule.TURN_SPECIAL_ACTION, f"{name} carries no claymores.")
    if "place-claymore" in state.spent:
        raise Illegal(Rule.TURN_SPECIAL_ACTION, f"{name} has already placed a claymore this turn.")
    if not state.claymores_left:
        supply = counted(game.board.claymore_supply, "claymore")
        raise Illegal(Rule.ABILITY_CLAYMORE_PLACE, f"{name} had {supply}, and has none left.")
    if figure.at in state.claymores:
        raise Illegal(Rule.ABILITY_CLAYMORE_PLACE, f"{figure.at} already holds a claymore.")


def place_claymore(game: Chopper, soldier: Figure) -> None:
    state, at = game.state, hex_of(soldier)
    state.spent.append("place-claymore")
    state.claymores.append(at)
    state.claymores_left -= 1
    text = f"{game.subject(soldier)} leaves a claymore on {at}."
    game.tell(ClaymorePlaced(rule=Rule.ABILITY_CLAYMORE_PLACE, text=text, figure=soldier.id, at=at))


def set_off_claymore(game: Chopper, predator: Figure) -> None:
    at = hex_of(predator)
    game.state.claymores.remove(at)
    text = f"{game.subject(predator)} sets off the claymore on {at}."
    game.tell(ClaymoreTriggered(rule=Rule.ABILITY_CLAYMORE_TRIGGER, text=text, figure=predator.id, at=at))
    claymore_blast(game)


def check_heal(game: Chopper, figure: Figure) -> None:
    name = game.subject(figure)
    if not game.sheet(figure).heal:
        advice = "" if figure is game.predator else " A Soldier uses a medical drop by moving with heal_at."
        raise Illegal(Rule.TURN_SPECIAL_ACTION, f"{name} has no heal action.{advice}")
    if "heal" in game.state.spent:
        raise Illegal(Rule.TURN_SPECIAL_ACTION, f"{name} has already tried to heal this turn.")
    if not figure.wounds:
        raise Illegal(Rule.ABILITY_HEAL, f"{name} has no wound to heal.")


def heal(game: Chopper, predator: Figure) -> None:
    name, needed, rule = game.subject(predator), game.sheet(predator).heal, Rule.ABILITY_HEAL
    assert needed is not None
    game.state.spent.append("heal")
    roll = game.chance.die(rule, f"{name} tries to heal, and does on {winning_faces(needed)}")
    if roll < needed:
        text = f"{name} fails to heal: {rolled_against(roll, needed)}."
        game.tell(HealFailed(rule=rule, text=text, figure=predator.id, roll=roll, needed=needed))
        return
    predator.wounds -= 1
    text = f"{name} heals a wound: {rolled_against(roll, needed)}."
    at = hex_of(predator)
    game.tell(Healed(rule=rule, text=text, figure=predator.id, at=at, wounds=predator.wounds, roll=roll, needed=needed))


PLACE_CLAYMORE = figure_action(
    PlaceClaymore, check_claymore, place_claymore, lambda game, figure: game.sheet(figure).claymores
)
HEAL = figure_action(Heal, check_heal, heal, lambda game, figure: game.sheet(figure).heal)
