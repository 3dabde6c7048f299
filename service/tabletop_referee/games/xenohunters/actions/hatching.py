"""Hatch, the Alien's leave, and other seats' part in a brood."""

from collections.abc import Iterator
from itertools import chain, product

from msgspec.structs import replace

from tabletop_referee import ActionRule, Illegal
from tabletop_schemas.xenohunters.actions import Hatch, Join, Permit
from tabletop_schemas.xenohunters.events import Consented, Hatched
from tabletop_schemas.xenohunters.state import Hatchling, JoinQuestion, LeaveQuestion

from ..board import ALIEN
from ..position import Xenohunters, whereabouts
from ..rules import Rule
from .broods import assign_squares, check_brood, check_squares, head_of, room_around, square_choices
from .control import asked, pay, require_turn


def check_hatch(game: Xenohunters, hatch: Hatch) -> Hatch:
    player = hatch.player
    require_turn(game, player)
    if game.state.phase != "xenos":
        raise Illegal(Rule.TURN_OWN_ACTIONS, f"{player} plays hunters, and only Xenos hatch.")
    if player in game.state.denied:
        raise Illegal(Rule.HATCH_ASKING, f"{player} was denied an egg, and cannot ask again in this phase.")
    if not any(member.player == player for member in check_brood(game, hatch.egg, hatch.brood)):
        raise Illegal(Rule.HATCH_ASKING, f"The brood must include one of {player}'s own Xenos.")
    brood = [Hatchling(id=name) for name in hatch.brood]
    return replace(hatch, squares=check_squares(game, hatch.egg, brood, player, hatch.squares))


def apply_hatch(game: Xenohunters, hatch: Hatch) -> None:
    brood = [Hatchling(id=name) for name in hatch.brood]
    assign_squares(game, hatch.egg, brood, hatch.player, hatch.squares)
    if hatch.player == game.alien.player:
        _gather(game, hatch.player, hatch.egg, brood)
    else:
        game.state.pending = [LeaveQuestion(player=game.alien.player, asker=hatch.player, egg=hatch.egg, brood=brood)]


def legal_hatches(game: Xenohunters, player: str) -> Iterator[Hatch]:
    if game.state.phase != "xenos" or player in game.state.denied:
        return
    for egg in dict.fromkeys(game.state.eggs):
        for names in _broods(game, player, len(room_around(game, egg)) + 1):
            for squares in square_choices(game, egg, [Hatchling(id=name) for name in names], player):
                yield Hatch(player=player, egg=egg, brood=list(names), squares=squares)


def _broods(game: Xenohunters, player: str, room: int) -> Iterator[list[str]]:
    """A seat's Spawn are all alike, so only how many of each seat's hatch makes a difference."""
    litters: dict[tuple[str, bool], list[str]] = {}
    for xeno in sorted(game.hatchable, key=lambda xeno: xeno.player != player):
        if xeno.player not in game.state.done:
            litters.setdefault((xeno.player, xeno.id == ALIEN), []).append(xeno.id)
    own = sum(seat == player for seat, _ in litters)
    for counts in product(*(range(min(len(litter), room) + 1) for litter in litters.values())) if own else ():
        if any(counts[:own]) and sum(counts) <= room:
            yield list(chain(*(litter[:count] for litter, count in zip(litters.values(), counts, strict=True))))


def apply_permit(game: Xenohunters, permit: Permit) -> None:
    question = asked(game, LeaveQuestion)
    verb = "allows" if permit.allow else "denies"
    text = f"{permit.player} {verb} {question.asker} the egg {whereabouts(question.egg)}."
    game.tell(Consented(rule=Rule.HATCH_CONSENT, text=text, player=permit.player, agreed=permit.allow))
    if permit.allow:
        _gather(game, question.asker, question.egg, question.brood)
    else:
        game.state.pending = []
        game.state.denied.append(question.asker)


def permits(game: Xenohunters, player: str) -> list[Permit]:
    return [Permit(player=player, allow=True), Permit(player=player, allow=False)]


def check_join(game: Xenohunters, join: Join) -> Join:
    question = asked(game, JoinQuestion)
    if join.accept:
        return replace(join, squares=check_squares(game, question.egg, question.brood, join.player, join.squares))
    if join.squares:
        raise Illegal(Rule.HATCH_ASKING, "A seat that declines chooses no squares.")
    return join


def apply_join(game: Xenohunters, join: Join) -> None:
    question, player = asked(game, JoinQuestion), join.player
    text = f"{player} {'joins' if join.accept else 'stays out of'} the brood {whereabouts(question.egg)}."
    game.tell(Consented(rule=Rule.HATCH_ASKING, text=text, player=player, agreed=join.accept))
    brood = question.brood
    if join.accept:
        assign_squares(game, question.egg, brood, player, join.squares)
    else:
        brood = [hatchling for hatchling in brood if game.character(hatchling.id).player != player]
    _gather(game, question.asker, question.egg, brood)


def legal_joins(game: Xenohunters, player: str) -> Iterator[Join]:
    question = asked(game, JoinQuestion)
    for squares in square_choices(game, question.egg, question.brood, player):
        yield Join(player=player, accept=True, squares=squares)
    yield Join(player=player, accept=False)


def _gather(game: Xenohunters, asker: str, egg: str, brood: list[Hatchling]) -> None:
    """Ask the next seat that has not had its say, or hatch when there is none."""
    if undecided := next((hatchling for hatchling in brood if hatchling.at is None), None):
        seat = game.character(undecided.id).player
        game.state.pending = [JoinQuestion(player=seat, asker=asker, egg=egg, brood=brood)]
        return
    game.state.pending = []
    game.state.eggs.remove(egg)
    head = head_of(brood)
    for hatchling in brood:
        xeno, at = pay(game, hatchling.id), egg if hatchling is head else str(hatchling.at)
        xeno.status, xeno.at, xeno.damage = "visible", at, 0
        own_rule = Rule.HATCH_ALIEN if xeno.id == ALIEN else Rule.HATCH_SPAWN
        rule = own_rule if hatchling is head else Rule.HATCH_TOGETHER
        game.tell(Hatched(rule=rule, text=f"{game.name(xeno)} hatches {whereabouts(at)}.", character=xeno.id, at=at))


HATCH = ActionRule(Hatch, apply_hatch, check=check_hatch, legal=legal_hatches)
PERMIT = ActionRule(Permit, apply_permit, legal=permits, asked=True)
JOIN = ActionRule(Join, apply_join, check=check_join, legal=legal_joins, asked=True)
