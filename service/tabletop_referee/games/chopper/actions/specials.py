"""The actions that name no target: boarding the chopper, claymores, and the Predator's healing."""

from tabletop_referee import Illegal, action
from tabletop_referee.toolkit import counted, winning_faces
from tabletop_schemas.chopper.actions import BoardChopper, Heal, PlaceClaymore
from tabletop_schemas.chopper.events import Boarded, ClaymorePlaced, ClaymoreTriggered, Fell, Healed, HealFailed
from tabletop_schemas.chopper.state import Figure

from ..position import Chopper, hex_of
from ..rules import Rule
from .strikes import claymore_blast
from .turn import by_figure, if_able

CLIMBS_ON = 2


def check_boarding(table: Chopper, figure: Figure) -> None:
    state, name = table.state, table.subject(figure)
    if figure is table.predator:
        raise Illegal(Rule.EVAC_START_OF_TURN, "Only a Soldier may try to board the chopper.")
    if "board" in state.spent:
        raise Illegal(Rule.EVAC_FALL, f"{name} fell off the rope, and cannot try again this turn.")
    moved = "move" in state.spent
    began_at = state.moved_from if moved and state.moved_from else hex_of(figure)
    if table.board.terrain[began_at] != "evac":
        raise Illegal(Rule.EVAC_START_OF_TURN, f"{name} began this turn on {began_at}, which is not an Evac hex.")
    if moved:
        raise Illegal(Rule.EVAC_USES_MOVE, f"{name} has moved this turn, and boarding takes the whole move action.")
    if ("melee" in state.spent or "shoot" in state.spent) and not state.options.attack_before_boarding:
        raise Illegal(Rule.EVAC_FIRST_ACTION, f"{name} has attacked this turn, and boarding must come first.")


@action(
    BoardChopper,
    check=by_figure(BoardChopper, check_boarding),
    candidates=if_able(BoardChopper, lambda table: table.terrain_under(table.actor) == "evac"),
)
def climb(table: Chopper, order: BoardChopper) -> None:
    soldier, at = table.actor, hex_of(table.actor)
    table.state.spent.append("board")
    purpose = f"{table.subject(soldier)} climbs the rope, and is aboard on {winning_faces(CLIMBS_ON)}"
    if (roll := table.die(Rule.EVAC_BOARD, purpose)) < CLIMBS_ON:
        table.tell(Fell(rule=Rule.EVAC_FALL, figure=soldier.id, at=at, roll=roll, needed=CLIMBS_ON))
    else:
        soldier.status, soldier.at = "aboard", None
        table.tell(Boarded(rule=Rule.EVAC_BOARD, figure=soldier.id, at=at, roll=roll, needed=CLIMBS_ON))


def check_claymore(table: Chopper, figure: Figure) -> None:
    state, name = table.state, table.subject(figure)
    if not table.sheet(figure).claymores:
        raise Illegal(Rule.TURN_SPECIAL_ACTION, f"{name} carries no claymores.")
    if "place-claymore" in state.spent:
        raise Illegal(Rule.TURN_SPECIAL_ACTION, f"{name} has already placed a claymore this turn.")
    if not state.claymores_left:
        supply = counted(table.board.claymore_supply, "claymore")
        raise Illegal(Rule.ABILITY_CLAYMORE_PLACE, f"{name} had {supply}, and has none left.")
    if figure.at in state.claymores:
        raise Illegal(Rule.ABILITY_CLAYMORE_PLACE, f"{figure.at} already holds a claymore.")


@action(
    PlaceClaymore,
    check=by_figure(PlaceClaymore, check_claymore),
    candidates=if_able(PlaceClaymore, lambda table: table.sheet(table.actor).claymores),
)
def place_claymore(table: Chopper, order: PlaceClaymore) -> None:
    state, at = table.state, hex_of(table.actor)
    state.spent.append("place-claymore")
    state.claymores.append(at)
    state.claymores_left -= 1
    table.tell(ClaymorePlaced(rule=Rule.ABILITY_CLAYMORE_PLACE, figure=state.turn, at=at))


def set_off_claymore(table: Chopper, predator: Figure) -> None:
    at = hex_of(predator)
    table.state.claymores.remove(at)
    table.tell(ClaymoreTriggered(rule=Rule.ABILITY_CLAYMORE_TRIGGER, figure=predator.id, at=at))
    claymore_blast(table)


def check_heal(table: Chopper, figure: Figure) -> None:
    name = table.subject(figure)
    if not table.sheet(figure).heal:
        advice = "" if figure is table.predator else " A Soldier uses a medical drop by moving with heal_at."
        raise Illegal(Rule.TURN_SPECIAL_ACTION, f"{name} has no heal action.{advice}")
    if "heal" in table.state.spent:
        raise Illegal(Rule.TURN_SPECIAL_ACTION, f"{name} has already tried to heal this turn.")
    if not figure.wounds:
        raise Illegal(Rule.ABILITY_HEAL, f"{name} has no wound to heal.")


@action(Heal, check=by_figure(Heal, check_heal), candidates=if_able(Heal, lambda table: table.sheet(table.actor).heal))
def heal(table: Chopper, order: Heal) -> None:
    predator, needed, rule = table.predator, table.sheet(table.predator).heal or 0, Rule.ABILITY_HEAL
    table.state.spent.append("heal")
    roll = table.die(rule, f"{table.subject(predator)} tries to heal, and does on {winning_faces(needed)}")
    if roll < needed:
        table.tell(HealFailed(rule=rule, figure=predator.id, roll=roll, needed=needed))
    else:
        predator.wounds -= 1
        at, wounds = hex_of(predator), predator.wounds
        table.tell(Healed(rule=rule, figure=predator.id, at=at, wounds=wounds, roll=roll, needed=needed))
