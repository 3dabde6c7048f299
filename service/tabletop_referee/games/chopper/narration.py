"""A sentence for each event."""

from tabletop_referee import Event
from tabletop_referee.toolkit import rolled_against, sentence
from tabletop_schemas.chopper import events

from .actions.steps import hexes
from .actions.strikes import stray_faces, workings
from .position import Chopper


def narrate(table: Chopper, event: Event) -> str:
    if isinstance(event, events.Strike):
        return _strike(table, event)
    name = table.board.sheets[getattr(event, "figure", "")].name
    if isinstance(event, events.TurnBegan):
        return f"Round {event.round}: it is {name}'s turn."
    return f"{sentence(name)} {_deed(event)}."


def _deed(event: Event) -> str:
    match event:
        case events.Moved(from_=start, to=to, path=path):
            return f"moves {hexes(len(path))} from {start} to {to}"
        case events.Slowed(allowance=allowance, at=at):
            return f"now moves only {allowance}, and stops on {at}"
        case events.CamouflageLost(at=at):
            return f"loses its Camouflage in the water on {at}"
        case events.Healed(roll=int(roll), needed=int(needed)):
            return f"heals a wound: {rolled_against(roll, needed)}"
        case events.Healed(at=at):
            return f"heals a wound with the medical drop on {at}"
        case events.HealFailed(roll=roll, needed=needed):
            return f"fails to heal: {rolled_against(roll, needed)}"
        case events.ClaymorePlaced(at=at):
            return f"leaves a claymore on {at}"
        case events.ClaymoreTriggered(at=at):
            return f"sets off the claymore on {at}"
        case events.Boarded(roll=roll, needed=needed):
            return f"gets to the chopper: {rolled_against(roll, needed)}"
        case events.Fell(roll=roll, needed=needed):
            return f"falls off the rope: {rolled_against(roll, needed)}"
        case events.Died():
            return "dies"
    raise NotImplementedError(event)


def _strike(table: Chopper, strike: events.Strike) -> str:
    attacker, needed = table.board.sheets[strike.attacker], strike.needed or 0
    effect = f"{'hits' if isinstance(strike, events.Wounded) else 'misses'} {table.board.sheets[strike.target].name}"
    if strike.cause == "friendly-fire":
        faces = stray_faces(attacker.weapon.kind)
        return f"{sentence(attacker.name)}'s stray shot {effect}: rolls {strike.roll}, hits on {faces}."
    who = "The claymore" if strike.cause == "claymore" else sentence(attacker.name)
    back = "strikes back and " if strike.cause == "counter" else ""
    die = rolled_against(strike.roll, needed - sum(modifier.amount for modifier in strike.modifiers))
    return f"{who} {back}{effect}: {die}{workings(needed, strike.modifiers)}."
