"""Each action in words, worked out on the game as its actor knows it."""

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import Description, counted, listed, sentences, titled, type_of, winning_faces
from tabletop_schemas.xenohunters import actions
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.state import BroodQuestion, Character, SenseQuestion
from tabletop_schemas.xenohunters.view import View

from ..actions.bombs import will_burn
from ..actions.ending import is_won_by_fire, warp_verdict
from ..actions.gear import QUIET_ON
from ..actions.movement import GAITS, vanishing_point
from ..actions.shove import square_beyond
from ..board import ALIEN, Board
from ..pathfinding import find_path
from ..position import Xenohunters, is_alive, is_hidden, is_visible, place_of, whereabouts, worded
from ..view import as_known
from .cards import describe_use
from .phrases import all_called, called, card_name, chance_to_hit, exposure, landmark, subject, victim

_WINNERS = {"hunters": "the hunters win", "xenos": "the Xenos win", "nobody": "nobody wins"}


def describe(sight: Sight[View, Board], action: Action) -> Description | None:
    table = as_known(sight.view, sight.board)
    match action:
        case actions.Order():
            return _order(table, table.character(action.character), action)
        case actions.PlaceEgg(at=at):
            return _grouped("Place an egg", f"in {worded(at)}" if at == DUCTS else f"at {landmark(table, at)}")
        case actions.Answer():
            return _answer(table, action)
        case actions.Hatch():
            return _hatch(table, action)
        case actions.Permit() | actions.Join():
            return _consent(table, action)
        case actions.ChooseSide(side="xenos"):
            warning = "You leave the hunters for good, and win only if the Xenos do."
            return Description(label="Go over to the Xenos, and play your hunters' Spawn", warning=warning)
        case actions.ChooseSide():
            warning = "You take no further part, and win only if the hunters do."
            return Description(label="Stay with the hunters, and watch", warning=warning)
        case actions.Done():
            return _done(table, action.player)
    return None


def _grouped(group: str, choice: str, warning: str | None = None) -> Description:
    return Description(label=f"{group} {choice}", warning=warning or None, group=group, choice=choice)


def _order(table: Xenohunters, actor: Character, order: actions.Order) -> Description | None:
    name = subject(table, actor)
    match order:
        case actions.Move():
            return _move(table, actor, order)
        case actions.Use():
            return describe_use(table, actor, order)
        case actions.Melee(at=at, target=target):
            odds = chance_to_hit(table, actor, table.sheet(actor).melee_damage)
            choice = f"{victim(table, at, target)}: {odds}"
            return _grouped(
                f"{name} {type_of(type(order))}s", choice, sentences(_last_blow(table, order), exposure(table, actor))
            )
        case actions.Vent(to=to):
            choice = "into the Ducts" if to == DUCTS else f"out at {to}"
            return _grouped(f"{name} crawls", choice, _left_to_burn(table, actor, to))
        case actions.Shove(target=target):
            shoved = table.character(target)
            choice = f"{called(table, shoved)} to {square_beyond(table, actor, shoved)}"
            return _grouped(f"{name} shoves", choice, exposure(table, actor))
        case actions.Rummage():
            return _rummage(table, actor)
        case actions.Give(to=to, cards=cards):
            return _grouped(f"{name} gives {table.name(table.character(to))}", _cards(table, cards))
        case actions.Drop(card=card):
            title = card_name(table, card)
            return _grouped(f"{name} throws away", title, f"{title} goes under its deck unused.")
        case actions.Warp():
            return _warp(table, actor)
        case actions.Sense(target=target):
            return _grouped(f"{name} senses", f"where {table.name(table.character(target))} is hiding")
        case actions.Lay(at=at):
            return _grouped(f"{name} lays an egg", whereabouts(at))
    return None


def _last_blow(table: Xenohunters, melee: actions.Melee) -> str | None:
    """The warning for a Xeno's attack that would lose the game by hitting."""
    attacker = table.character(melee.character)
    hunters = [each for each in table.state.characters if table.is_hunter(each) and is_alive(each)]
    if attacker in hunters or len(hunters) > 1 or not (table.meltdown and is_won_by_fire(table.state, table.board)):
        return None
    (last,) = hunters
    may_hit = melee.target == last.id or (melee.target is None and (is_hidden(last) or last.at == melee.at))
    if not may_hit or table.sheet(last).health - last.damage + (last.armour or 0) > table.sheet(attacker).melee_damage:
        return None
    name = table.name(last)
    return f"If this kills {name}, the last hunter, the Xenos lose: nobody is left to fly them out of the fire."


def _cards(table: Xenohunters, cards: list[str]) -> str:
    copies = {card_name(table, card): cards.count(card) for card in cards}
    return listed(title if count == 1 else f"{count} of {title}" for title, count in copies.items())


def _move(table: Xenohunters, mover: Character, move: actions.Move) -> Description:
    gait, start = GAITS[type(move)], place_of(mover)
    to = move.to or start
    choice = f"to {landmark(table, to)}" if to != start else f"nowhere, staying {whereabouts(start)}"
    if gait.stealthy and is_hidden(mover):
        choice += ", unseen"
    elif gait.stealthy:
        hides = vanishing_point(table, mover, [start, *(move.path or find_path(table, mover, gait, to))]) is not None
        choice += ", and hides" if hides else ", still in view"
    for gift in move.gifts:
        choice += f", with {_cards(table, gift.cards)} for {table.name(table.character(gift.to))}"
    warning = sentences(not gait.stealthy and exposure(table, mover), _left_to_burn(table, mover, to))
    return _grouped(f"{subject(table, mover)} {gait.verb}s", choice, warning)


def _left_to_burn(table: Xenohunters, mover: Character, to: str) -> str | None:
    if mover.actions == 1 and will_burn(table, to):
        return f"This is {called(table, mover)}'s last action, and the fire reaches {worded(to)} when the round ends."
    return None


def _rummage(table: Xenohunters, hunter: Character) -> Description:
    deck = table.layout.icons[place_of(hunter)]
    label = f"{table.name(hunter)} rummages for a card from the {titled(deck)} deck"
    if deck == table.board.hunters[hunter.id].deck or is_visible(hunter):
        return Description(label=label)
    warning = f"If it makes a noise, {table.name(hunter)} comes out of hiding."
    return Description(label=f"{label}: keeps quiet on {winning_faces(QUIET_ON)}", warning=warning)


def _warp(table: Xenohunters, pilot: Character) -> Description:
    # Nobody can hide aboard, so the pilot knows all that the verdict rests on.
    aboard = [each for each in table.state.characters if each.at and table.layout.is_aboard(each.at)]
    left = [each for each in table.state.characters if table.is_hunter(each) and is_alive(each) and each not in aboard]
    result = _WINNERS[warp_verdict(table, stowaway=not all(map(table.is_hunter, aboard))).winner]
    warning = sentences(
        f"This ends the game {'at once' if table.meltdown else 'with the Reactor intact'}, and {result}.",
        left and f"It leaves {all_called(table, left)} behind{' to die' if table.meltdown else ''}.",
    )
    return Description(label=f"{table.name(pilot)} warps the Starship away: {result}", warning=warning)


def _answer(table: Xenohunters, answer: actions.Answer) -> Description:
    question = table.state.pending[0]
    assert isinstance(question, SenseQuestion)
    hunter = table.character(question.character)
    name = table.name(hunter)
    if not answer.card:
        return Description(label=f"Tell the Alien that {name} is {whereabouts(place_of(hunter))}")
    title = card_name(table, answer.card)
    is_loud = table.board.cards[answer.card].noise == "loud"
    warning = sentences(f"This spends {name}'s {title}.", is_loud and exposure(table, hunter))
    group = f"Spend {title} to name {worded(place_of(hunter))} along with"
    return _grouped(group, listed(map(worded, answer.decoys)), warning)


def _hatch(table: Xenohunters, hatch: actions.Hatch) -> Description:
    choice = f"into {all_called(table, map(table.character, hatch.brood))}{_spilling(hatch.squares)}"
    is_last = len(table.state.eggs) == 1 and ALIEN not in hatch.brood and not is_alive(table.alien)
    warning = "This is the last egg, and without it the Alien cannot come back." if is_last else None
    return _grouped(f"Hatch the egg {whereabouts(hatch.egg)}", choice, warning)


def _spilling(squares: list[str]) -> str:
    return f", spilling onto {listed(squares)}" if squares and DUCTS not in squares else ""


def _consent(table: Xenohunters, answer: actions.Permit | actions.Join) -> Description:
    question = table.state.pending[0]
    assert isinstance(question, BroodQuestion)
    egg, brood = f"the egg {whereabouts(question.egg)}", [table.character(each.id) for each in question.brood]
    if isinstance(answer, actions.Join):
        if not answer.accept:
            return Description(label=f"Stay out of {question.asker}'s brood")
        own = all_called(table, (each for each in brood if each.player == answer.player))
        return Description(label=f"Join {question.asker}'s brood from {egg} with {own}{_spilling(answer.squares)}")
    if not answer.allow:
        return Description(label=f"Refuse {question.asker} {egg}")
    is_last = len(table.state.eggs) == 1 and table.alien not in brood and not is_alive(table.alien)
    warning = "This is the last egg, and without it the Alien cannot come back." if is_last else None
    return Description(label=f"Let {question.asker} hatch {all_called(table, brood)} from {egg}", warning=warning)


def _done(table: Xenohunters, player: str) -> Description:
    own = [each for each in table.state.characters if each.player == player and each.at]
    idle = [each for each in own if each.actions == table.sheet(each).actions and not each.boosted]
    # Spawn often have nothing worth doing, so they count only when nobody has acted.
    forgotten = idle if idle == own else [each for each in idle if table.sheet(each).kind != "spawn"]
    burning = [each for each in own if each.actions and will_burn(table, place_of(each))]
    warning = sentences(
        forgotten and f"You have done nothing with {all_called(table, forgotten)}, and actions are not saved up.",
        burning and f"The fire reaches {all_called(table, burning)} when the round ends.",
    )
    unspent = sum(each.actions for each in own)
    label = f"End your turn with {counted(unspent, 'action')} unused" if unspent else "End your turn"
    return Description(label=label, warning=warning or None)
