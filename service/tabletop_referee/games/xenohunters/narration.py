"""A sentence for each event."""

from tabletop_referee import Event
from tabletop_referee.toolkit import counted, listed, rolled_against, spaced, titled
from tabletop_schemas.xenohunters import events
from tabletop_schemas.xenohunters.state import SEAL_HEALTH, BroodQuestion

from .actions.combat import whom
from .actions.control import asked
from .actions.death import spawn_of
from .actions.gear import QUIET_ON
from .position import QUESTIONS, Xenohunters, whereabouts, worded
from .rules import Rule

_VERBS: dict[str, str] = {
    Rule.MOVE_SNEAK: "sneaks",
    Rule.MOVE_SPRINT: "sprints",
    Rule.MOVE_SCUTTLE: "scuttles",
    Rule.SHOVE_PUSH: "follows",
    Rule.GEAR_CARDS: "teleports",
}


def narrate(table: Xenohunters, event: Event) -> str:
    if text := _of_seats(table, event) or _of_station(table, event):
        return text
    deed = _of_movement(table, event) or _of_combat(table, event) or _of_gear(table, event)
    return f"{_name(table, getattr(event, 'character', ''))} {deed}."


def _of_seats(table: Xenohunters, event: Event) -> str | None:
    match event:
        case events.PhaseBegan(round=number, phase=phase):
            return f"Round {number}: the {'hunters' if phase == 'hunters' else 'Xenos'} act."
        case events.Finished(player=player):
            return f"{player} is done."
        case events.Asked(player=player, question=question):
            return f"Now {player} must {QUESTIONS[question][1]}."
        case events.ChoseSide(player=player, side="xenos", characters=spawn):
            return f"{player} goes over to the Xenos, with {len(spawn)} Spawn."
        case events.ChoseSide(player=player):
            return f"{player} stays with the hunters, and watches."
        case events.SpawnGranted(player=player, characters=spawn):
            hunter = next(
                each for each in filter(table.is_hunter, table.state.characters) if spawn_of(table, each) == spawn
            )
            return f"{table.name(hunter)}'s death gives {player} {len(spawn)} more Spawn to hatch."
        case events.Consented(player=player, agreed=agreed):
            brood = asked(table, BroodQuestion)
            if event.rule == Rule.HATCH_CONSENT:
                return f"{player} {'allows' if agreed else 'denies'} {brood.asker} the egg {whereabouts(brood.egg)}."
            return f"{player} {'joins' if agreed else 'stays out of'} the brood {whereabouts(brood.egg)}."
        case events.Sensed(target=target):
            return f"The Alien senses {_name(table, target)}."
        case events.CardsShown(cards=cards):
            return f"{'It is' if len(cards) == 1 else 'They are'} {listed(map(table.title, cards))}."
    return None


def _of_station(table: Xenohunters, event: Event) -> str | None:
    match event:
        case events.EggPlaced(at=at):
            return f"An egg appears {whereabouts(at)}."
        case events.EggDestroyed(at=at):
            return f"An egg {whereabouts(at)} is destroyed."
        case events.Sealed(at=at):
            return f"{at} is sealed."
        case events.SealDamaged(at=at, amount=amount, damage=damage):
            return f"The seal on {at} takes {amount} damage, and has {SEAL_HEALTH - damage} health."
        case events.SealRemoved(at=at):
            return f"The seal on {at} is gone."
        case events.SealCancelled(at=at, character=user):
            return f"{at} is occupied, so {_name(table, user)} keeps the card and the action."
        case events.ShoveCancelled(at=at, character=shover):
            return f"{at} is occupied, so {_name(table, shover)} keeps the action."
        case events.BombPlaced(at=at):
            return f"A bomb is drilled into {worded(at)}."
        case events.Exploded(at=at, meltdown=meltdown):
            return f"The bomb {whereabouts(at)} explodes{', and the Reactor with it' if meltdown else ''}."
        case events.BombLost(at=at):
            return f"The bomb {whereabouts(at)} is lost."
        case events.FireSpread(rooms=rooms) | events.Destroyed(rooms=rooms):
            fate = "The fire reaches" if isinstance(event, events.FireSpread) else "Nothing is left of"
            return f"{fate} {listed(f'the {titled(room)}' for room in rooms)}."
    return None


def _of_movement(table: Xenohunters, event: Event) -> str | None:
    match event:
        case events.Moved(from_=start, path=[]):
            return f"stays {whereabouts(start)}"
        case events.Moved(from_=start, to=to):
            return f"{_VERBS.get(event.rule, 'crawls')} from {worded(start)} to {worded(to)}"
        case events.ActedUnseen():
            return "spends an action unseen"
        case events.Vanished(at=at):
            return f"slips out of sight {whereabouts(at)}"
        case events.Revealed(at=at):
            return f"is revealed {whereabouts(at)}"
        case events.Displaced(to=to):
            return f"gives way to {to}"
        case events.Located(places=places):
            return f"is at {listed(map(worded, places), 'or')}"
        case events.Met(target=ally, at=at):
            return f"meets {_name(table, ally)} {whereabouts(at)}"
        case events.Shoved(target=target, from_=start, to=to):
            return f"shoves {_name(table, target)} from {start} to {to}"
        case events.Hatched(at=at):
            return f"hatches {whereabouts(at)}"
        case events.Warped(characters=aboard):
            return f"launches the Starship, with {listed(_name(table, each) for each in aboard)} aboard"
    return None


def _of_combat(table: Xenohunters, event: Event) -> str | None:
    match event:
        case events.Attacked(at=at):
            return f"attacks {worded(at)}"
        case events.FoundNothing():
            return "finds nothing to hit"
        case events.Aimed(targets=targets, roll=roll, needed=needed, hit=hit):
            how = "focus needs no roll" if roll is None else rolled_against(roll, needed)
            return f"{'hits' if hit else 'misses'} {whom(table, targets)}: {how}"
        case events.Wounded(character=victim, amount=amount, absorbed=absorbed, damage=damage):
            saved, health = f" ({absorbed} absorbed)" if absorbed else "", table.sheet(table.character(victim)).health
            return f"takes {amount - absorbed} damage{saved}, and has {health - damage} health"
        case events.Died(cause=cause):
            return f"dies ({spaced(cause)})"
    return None


def _of_gear(table: Xenohunters, event: Event) -> str:
    match event:
        case events.Used(card=card):
            return f"uses {table.title(card)}"
        case events.Healed(amount=amount):
            return f"recovers {amount} health"
        case events.Strengthened(effect=effect, amount=amount):
            gains = {"armour": f"can absorb {amount} damage", "boost": f"gains {counted(amount, 'action')}"}
            return gains.get(effect, "will not miss the next attack")
        case events.Drew(deck=deck):
            return f"draws from the {titled(deck)} deck"
        case events.Searched(deck=deck, found=found):
            return f"searches the {titled(deck)} deck, and finds {'a card' if found else 'nothing'}"
        case events.Listened(roll=roll, heard=heard):
            return f"{'makes a noise' if heard else 'keeps quiet'}: {rolled_against(roll, QUIET_ON)}"
        case events.Gave(target=ally, count=count):
            return f"gives {_name(table, ally)} {counted(count, 'card')}"
        case events.Discarded(deck=deck, count=count):
            return f"puts {counted(count, 'card')} under the {titled(deck)} deck"
    raise NotImplementedError(event)


def _name(table: Xenohunters, character: str) -> str:
    return table.name(table.character(character))
