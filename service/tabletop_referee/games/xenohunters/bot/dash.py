"""The hunters' quickest win: a bomb on a Reactor within this phase, by whoever is fast enough to carry it there."""

from collections.abc import Iterator
from typing import NamedTuple

from tabletop_referee import Action
from tabletop_schemas.xenohunters.actions import Drop, Give, Sprint
from tabletop_schemas.xenohunters.components import EffectId
from tabletop_schemas.xenohunters.view import SeenCharacter

from ..position import is_visible, place_of
from .hunters import holds, is_mined, mine, uses, worth
from .outlook import FAR, Outlook


class _Run(NamedTuple):
    moves: int
    first: Action | None


def play(outlook: Outlook) -> Action | None:
    """None if no hunter can make it."""
    if (
        outlook.view.burning
        or outlook.is_shielded
        or is_mined(outlook)
        or not any(holds(outlook, each, effect) for each in outlook.mine for effect in ("bomb", "search"))
    ):
        return None
    barred = outlook.held_by(outlook.xenos).union(outlook.view.eggs)
    posts = [post for post in outlook.posts if post not in barred]
    steps = outlook.steps_to(posts, outlook.walkable - barred)
    for carrier in sorted(outlook.mine, key=lambda hunter: not holds(outlook, hunter, "bomb")):
        if carrier.actions and (action := _carry(outlook, carrier, posts, steps)):
            return action
    return None


def _carry(outlook: Outlook, carrier: SeenCharacter, posts: list[str], steps: dict[str, int]) -> Action | None:
    """The next action of this hunter's dash, or of its getting the bomb."""
    run = min(_runs(outlook, carrier, posts, steps), key=lambda run: run.moves)
    boost = next(iter(uses(outlook, carrier, "boost")), None)
    gain = (outlook.board.cards[boost.card].amount or 0) - 1 if boost else 0
    if (spare := carrier.actions + max(gain, 0) - run.moves - 1) < 0:
        return None
    if not holds(outlook, carrier, "bomb"):
        finds = (use for use in uses(outlook, carrier, "search") if outlook.board.cards[str(use.find)].effect == "bomb")
        return hand_over(outlook, carrier, "bomb") or (next(finds, None) if spare else None)
    return boost if run.moves >= carrier.actions else run.first or mine(outlook, carrier)


def _runs(outlook: Outlook, hunter: SeenCharacter, posts: list[str], steps: dict[str, int]) -> Iterator[_Run]:
    """On foot, by a jump and then on foot, or by a sprint and then a jump."""
    pace = 2 * outlook.sheet(hunter).speed

    def on_foot(place: str | None) -> int:
        return -(-steps[place] // max(pace, 1)) if place in steps else FAR

    walk = on_foot(hunter.at)
    yield _Run(walk, outlook.advance(hunter, steps) if walk <= hunter.actions + 1 else None)
    if jump := outlook.best(uses(outlook, hunter, "teleport"), lambda use: steps.get(str(use.at), FAR)):
        yield _Run(1 + on_foot(jump.at), jump)
        reach = outlook.board.cards[jump.card].range
        for sprint in outlook.orders(Sprint, hunter):
            if any(outlook.layout.is_within(str(sprint.to), post, reach) for post in posts):
                yield _Run(2, sprint)
                break


def hand_over(outlook: Outlook, carrier: SeenCharacter, effect: EffectId) -> Action | None:
    """Whoever has such a card comes alongside, the carrier makes room in its hand, and the card is given."""
    beside = outlook.layout.beside[place_of(carrier)] if is_visible(carrier) else ()
    for holder in outlook.mine:
        if not (cards := [[card] for card in holder.hand if outlook.board.cards[card].effect == effect]):
            continue
        if holder.at not in beside or not is_visible(holder):
            action: Action | None = next((each for each in outlook.orders(Sprint, holder) if each.to in beside), None)
        elif carrier.hand_size == outlook.sheet(carrier).carry:
            action = outlook.best(outlook.orders(Drop, carrier), lambda drop: _worth(outlook, carrier, drop.card))
        else:
            gifts = outlook.orders(Give, holder)
            action = next((give for give in gifts if give.to == carrier.id and give.cards in cards), None)
        if action:
            return action
    return None


def _worth(outlook: Outlook, carrier: SeenCharacter, card: str) -> tuple[bool, int]:
    is_only_way = outlook.board.cards[card].effect in ("teleport", "boost") and carrier.hand.count(card) == 1
    return is_only_way, worth(outlook, carrier, card)
