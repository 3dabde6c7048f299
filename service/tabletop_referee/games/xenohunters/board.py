"""A mission's components, checked for sense and laid out for play."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, get_args

from tabletop_referee.toolkit import Boards, flag, per_board, require_distinct, separately, titled
from tabletop_schemas.xenohunters.components import MAX_CARDS, Card, Components, DeckId, HunterSheet, Medal, MedalId
from tabletop_schemas.xenohunters.state import PublicState, StatOrder
from tabletop_schemas.xenohunters.view import Kind

from .layout import Layout, lay_out
from .rules import Rule

ALIEN = "alien"
EGG = "egg"
SEAL = "seal"
STARTING_COLOUR = "purple"

_WITH_AMOUNT = ("weapon", "grenade", "armour", "heal", "boost")
_WITH_RANGE = ("weapon", "grenade", "teleport", "suppressor")


class Sheet(NamedTuple):
    """All that is fixed about a character."""

    kind: Kind
    name: str
    aim: int
    health: int
    speed: int
    carry: int = 0
    actions: int = 2
    melee_damage: int = 1


@dataclass(frozen=True, eq=False)
class Board:
    mission: int
    opens_in: dict[str, int]
    """For each Reactor square, the first round in which it can take a bomb."""
    layout: Layout
    hunters: dict[str, HunterSheet]
    starts: dict[str, str]
    roster: dict[str, int]
    """The rank of every character that could be in a game."""
    sheets: dict[StatOrder, dict[str, Sheet]]
    cards: dict[str, Card]
    card_order: dict[str, int]
    deck_sizes: dict[DeckId, int]
    medals: list[Medal]

    def walkable(self, state: PublicState) -> frozenset[str]:
        """The floor that is neither sealed nor destroyed."""
        return _open_floor(
            self, tuple(state.destroyed), tuple([seal.id for seal in state.seals]) if state.seals else ()
        )


def title_of(card: Card) -> str:
    return card.name or titled(card.id)


def spawn_ids(colour: str) -> list[str]:
    return [f"{colour}-{number}" for number in (1, 2, 3)]


def build(components: Components) -> Board:
    # The map's faults come first, but must not hide the others.
    laid_out: list[Layout] = []
    separately(lambda: laid_out.append(lay_out(components)))
    separately(_check_hunters, components)
    separately(_check_cards, components.cards)
    separately(_check_medals, components)
    (layout,) = laid_out
    sheets = {order: _sheets(components, order) for order in get_args(StatOrder)}
    cards = {card.id: card for card in components.cards}
    shields = {room.id: room.shielded_rounds for room in components.rooms}
    return Board(
        mission=components.mission,
        opens_in={at: 1 + shields.get(layout.rooms_at[at][0], 0) for at in layout.reactors},
        layout=layout,
        hunters={hunter.id: hunter for hunter in components.hunters},
        starts=_starts(components, layout),
        roster={name: rank for rank, name in enumerate(sheets["aim-health-carry-speed"])},
        sheets=sheets,
        cards=cards,
        card_order={name: rank for rank, name in enumerate(cards)},
        deck_sizes={
            deck: sum(card.copies for card in components.cards if card.deck == deck) for deck in get_args(DeckId)
        },
        medals=components.medals,
    )


@per_board(32)
def _open_floor(board: Board, destroyed: tuple[str, ...], sealed: tuple[str, ...]) -> frozenset[str]:
    layout, gone = board.layout, set(destroyed)
    return frozenset(place for place in layout.floor if not gone.issuperset(layout.rooms_at[place])) - set(sealed)


def _sheets(components: Components, order: StatOrder) -> dict[str, Sheet]:
    sheets = {}
    for hunter in components.hunters:
        third, fourth = hunter.carry, hunter.speed
        carry, speed = (third, fourth) if order == "aim-health-carry-speed" else (fourth, third)
        sheets[hunter.id] = Sheet("hunter", titled(hunter.id), hunter.aim, hunter.health, speed, carry)
    alien, spawn = components.alien, components.spawn
    sheets[ALIEN] = Sheet("alien", "Alien", alien.aim, alien.health, alien.speed, actions=3, melee_damage=3)
    for colour in (STARTING_COLOUR, *(hunter.colour for hunter in components.hunters)):
        for number, name in enumerate(spawn_ids(colour), 1):
            sheets[name] = Sheet("spawn", f"{titled(colour)} Spawn {number}", spawn.aim, spawn.health, spawn.speed)
    return sheets


def _starts(components: Components, layout: Layout) -> dict[str, str]:
    starts = {hunter.id: square for hunter, square in zip(components.hunters, layout.starts, strict=True)}
    require_distinct((start.id for start in components.starts), "/starts/{}/id")
    for index, start in enumerate(components.starts):
        if start.id not in starts:
            flag(f"/starts/{index}/id", f"There is no hunter {start.id}.")
        elif start.at not in layout.floor or start.at in starts.values():
            reason = f"{start.at} is not an empty square that a hunter can stand on."
            flag(f"/starts/{index}/at", reason, Rule.SETUP_HUNTERS)
        starts[start.id] = start.at
    return starts


def _check_hunters(components: Components) -> None:
    hunters = components.hunters
    require_distinct((hunter.id for hunter in hunters), "/hunters/{}/id")
    require_distinct((hunter.colour for hunter in hunters), "/hunters/{}/colour")
    colours = (STARTING_COLOUR, *(hunter.colour for hunter in hunters))
    taken = {ALIEN, EGG, SEAL, *(name for colour in colours for name in spawn_ids(colour))}
    for index, hunter in enumerate(hunters):
        if hunter.id in taken:
            flag(f"/hunters/{index}/id", f"{hunter.id} already names something else.")


def _check_cards(cards: list[Card]) -> None:
    require_distinct((card.id for card in cards), "/cards/{}/id")
    for index, card in enumerate(cards):
        if (card.amount is None) == (card.effect in _WITH_AMOUNT):
            reason = f"The effect {card.effect} {'needs an' if card.amount is None else 'takes no'} amount."
            flag(f"/cards/{index}/amount", reason, Rule.GEAR_CARDS)
        if card.range is not None and card.effect not in _WITH_RANGE:
            flag(f"/cards/{index}/range", f"The effect {card.effect} takes no range.", Rule.GEAR_CARDS)
    if (total := sum(card.copies for card in cards)) > MAX_CARDS:
        flag("/cards", f"There can be at most {MAX_CARDS} cards, not {total}.", Rule.SETUP_DECKS)


def _check_medals(components: Components) -> None:
    hunters = [hunter.id for hunter in components.hunters]
    for index, (medal, due) in enumerate(zip(components.medals, get_args(MedalId), strict=False)):
        if medal.id != due:
            flag(f"/medals/{index}/id", f"Medals go from the lowest up, so this one must be {due}.")
        if medal.escapee is not None and medal.escapee not in hunters:
            flag(f"/medals/{index}/escapee", f"There is no hunter {medal.escapee}.", unless="/hunters/*/id")


def vet(components: Components, board: Board) -> None:
    effects = [card.effect for card in components.cards]
    for effect, partner in (("bomb", "detonator"), ("detonator", "bomb")):
        if effect in effects and partner not in effects:
            flag(f"/cards/{effects.index(effect)}", f"A {effect} does nothing, since no card is a {partner}.")


UNSHIELDED = {"distress-call": "001", "carousel": "002", "lost-scientist": "003", "last-stand": "004"}
"""The missions in order, each with the board that rules versions 1 and 2 play in its place."""

BOARDS = Boards(Path(__file__).parent / "boards", (*UNSHIELDED, *UNSHIELDED.values()), Components, build, vet)
