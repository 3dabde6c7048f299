"""Hatch, the Alien's leave, and other seats' part in a brood."""

from collections.abc import Iterator
from itertools import chain, product

from msgspec.structs import replace

from tabletop_referee import Illegal, action
from tabletop_schemas.xenohunters.actions import Hatch, Join, Permit
from tabletop_schemas.xenohunters.events import Consented, Hatched
from tabletop_schemas.xenohunters.state import Hatchling, JoinQuestion, LeaveQuestion

from ..board import ALIEN
from ..position import Xenohunters
from ..rules import Rule
from .broods import assign_squares, check_brood, check_squares, head_of, room_around, square_choices
from .control import asked, pay, require_turn


def check_hatch(table: Xenohunters, hatch: Hatch) -> Hatch:
    player = hatch.player
    require_turn(table, player)
    if table.state.phase != "xenos":
        raise Illegal(Rule.TURN_OWN_ACTIONS, f"{player} plays hunters, and only Xenos hatch.")
    if player in table.state.denied:
        raise Illegal(Rule.HATCH_ASKING, f"{player} was denied an egg, and cannot ask again in this phase.")
    if not any(member.player == player for member in check_brood(table, hatch.egg, hatch.brood)):
        raise Illegal(Rule.HATCH_ASKING, f"The brood must include one of {player}'s own Xenos.")
    brood = [Hatchling(id=name) for name in hatch.brood]
    return replace(hatch, squares=check_squares(table, hatch.egg, brood, player, hatch.squares))


def legal_hatches(table: Xenohunters, player: str) -> Iterator[Hatch]:
    if table.state.phase != "xenos" or player in table.state.denied:
        return
    for egg in dict.fromkeys(table.state.eggs):
        for names in _broods(table, player, len(room_around(table, egg)) + 1):
            for squares in square_choices(table, egg, [Hatchling(id=name) for name in names], player):
                yield Hatch(player=player, egg=egg, brood=list(names), squares=squares)


@action(Hatch, check=check_hatch, legal=legal_hatches)
def hatch_brood(table: Xenohunters, hatch: Hatch) -> None:
    brood = [Hatchling(id=name) for name in hatch.brood]
    assign_squares(table, hatch.egg, brood, hatch.player, hatch.squares)
    if hatch.player == table.alien.player:
        _gather(table, hatch.player, hatch.egg, brood)
    else:
        table.state.pending = [LeaveQuestion(player=table.alien.player, asker=hatch.player, egg=hatch.egg, brood=brood)]


def _broods(table: Xenohunters, player: str, room: int) -> Iterator[list[str]]:
    """A seat's Spawn are all alike, so only how many of each seat's hatch makes a difference."""
    litters: dict[tuple[str, bool], list[str]] = {}
    for xeno in sorted(table.hatchable, key=lambda xeno: xeno.player != player):
        if xeno.player not in table.state.done:
            litters.setdefault((xeno.player, xeno.id == ALIEN), []).append(xeno.id)
    own = sum(seat == player for seat, _ in litters)
    for counts in product(*(range(min(len(litter), room) + 1) for litter in litters.values())) if own else ():
        if any(counts[:own]) and sum(counts) <= room:
            yield list(chain(*(litter[:count] for litter, count in zip(litters.values(), counts, strict=True))))


def permits(table: Xenohunters, player: str) -> list[Permit]:
    return [Permit(player=player, allow=True), Permit(player=player, allow=False)]


@action(Permit, legal=permits, asked=True)
def permit_hatching(table: Xenohunters, permit: Permit) -> None:
    question = asked(table, LeaveQuestion)
    table.tell(Consented(rule=Rule.HATCH_CONSENT, player=permit.player, agreed=permit.allow))
    if permit.allow:
        _gather(table, question.asker, question.egg, question.brood)
    else:
        table.state.pending = []
        table.state.denied.append(question.asker)


def check_join(table: Xenohunters, join: Join) -> Join:
    question = asked(table, JoinQuestion)
    if join.accept:
        return replace(join, squares=check_squares(table, question.egg, question.brood, join.player, join.squares))
    if join.squares:
        raise Illegal(Rule.HATCH_ASKING, "A seat that declines chooses no squares.")
    return join


def legal_joins(table: Xenohunters, player: str) -> Iterator[Join]:
    question = asked(table, JoinQuestion)
    for squares in square_choices(table, question.egg, question.brood, player):
        yield Join(player=player, accept=True, squares=squares)
    yield Join(player=player, accept=False)


@action(Join, check=check_join, legal=legal_joins, asked=True)
def join_brood(table: Xenohunters, join: Join) -> None:
    question, player = asked(table, JoinQuestion), join.player
    table.tell(Consented(rule=Rule.HATCH_ASKING, player=player, agreed=join.accept))
    brood = question.brood
    if join.accept:
        assign_squares(table, question.egg, brood, player, join.squares)
    else:
        brood = [hatchling for hatchling in brood if table.character(hatchling.id).player != player]
    _gather(table, question.asker, question.egg, brood)


def _gather(table: Xenohunters, asker: str, egg: str, brood: list[Hatchling]) -> None:
    """Ask the next seat that has not had its say, or hatch when there is none."""
    if undecided := next((hatchling for hatchling in brood if hatchling.at is None), None):
        seat = table.character(undecided.id).player
        table.state.pending = [JoinQuestion(player=seat, asker=asker, egg=egg, brood=brood)]
        return
    table.state.pending = []
    table.state.eggs.remove(egg)
    head = head_of(brood)
    for hatchling in brood:
        xeno, at = pay(table, hatchling.id), egg if hatchling is head else str(hatchling.at)
        xeno.status, xeno.at, xeno.damage = "visible", at, 0
        own_rule = Rule.HATCH_ALIEN if xeno.id == ALIEN else Rule.HATCH_SPAWN
        rule = own_rule if hatchling is head else Rule.HATCH_TOGETHER
        table.tell(Hatched(rule=rule, character=xeno.id, at=at))
