"""The special actions: claymores, and the Predator's healing."""

from tabletop_referee import Illegal
from tabletop_referee.games.chopper.actions.strikes import claymore_blast
from tabletop_referee.games.chopper.actions.turn import figure_action
from tabletop_referee.games.chopper.position import Chopper, hex_of
from tabletop_referee.games.chopper.rules import Rule
from tabletop_referee.toolkit import counted, rolled_against, winning_faces
from tabletop_schemas.chopper.actions import Heal, PlaceClaymore
from tabletop_schemas.chopper.events import ClaymorePlaced, ClaymoreTriggered, Healed, HealFailed
from tabletop_schemas.chopper.state import Figure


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


PLACE_CLAYMORE = figure_action(PlaceClaymore, check_claymore, place_claymore)
HEAL = figure_action(Heal, check_heal, heal)
