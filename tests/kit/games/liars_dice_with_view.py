"""Liar's Dice: bid on all the dice under the cups, having seen only your own."""

from collections.abc import Iterator
from random import Random
from typing import Literal

from tabletop_referee import Action, Catalogue, Game, Illegal, Model, Sight, State, Table, printed, supplied

DICE_EACH = 5
Face = Literal[1, 2, 3, 4, 5, 6]
FACES: tuple[Face, ...] = (1, 2, 3, 4, 5, 6)


class Rule(Catalogue):
    SHAKE = printed(
        "liars-dice.turn.shake", f"Each round, all roll their dice in secret. Each starts with {DICE_EACH}."
    )
    BID = printed("liars-dice.turn.bid", "A bid says that at least so many of all the dice show one face.")
    RAISE = printed("liars-dice.turn.raise", "Each bid names more dice than the last, or as many of a higher face.")
    LIMIT = supplied("liars-dice.turn.limit", "A bid names at least one die, and no more than are in play.")
    CHALLENGE = printed(
        "liars-dice.turn.challenge",
        "In place of a bid you may challenge the last. All dice are shown. Whoever was wrong loses a die, and starts "
        "the next round.",
    )
    OUT = printed("liars-dice.win.last", "A player with no dice is out. The last player left wins.")


class Claim(Model):
    """The bid that stands."""

    player: str
    count: int
    face: Face


class Public(State):
    dice: dict[str, int]
    """How many dice each player has."""
    bid: Claim | None = None


class LiarsDice(Public):
    """A game of Liar's Dice."""

    cups: dict[str, list[int]]
    """What each player has rolled."""


class View(Public):
    """A game of Liar's Dice, as one player or a spectator sees it."""

    cup: list[int]
    """What the viewer has rolled."""


class Bid(Action):
    """Claim that at least `count` of all the dice show `face`."""

    count: int
    face: Face


class Challenge(Action):
    """Call the last bid a lie."""


def set_up(table: Table[LiarsDice]) -> None:
    table.state.dice = dict.fromkeys(table.state.players, DICE_EACH)
    shake(table)


def shake(table: Table[LiarsDice]) -> None:
    state = table.state
    state.bid, state.cups = None, {}
    for player in table.playing if not table.finished else ():
        rolls = (table.die(Rule.SHAKE, f"{player} shakes", seen_by=[player]) for _ in range(state.dice[player]))
        state.cups[player] = sorted(rolls)


def resign(table: Table[LiarsDice], player: str) -> None:
    """The bids counted on this player's dice, so the round starts again."""
    if table.state.dice[player]:
        table.state.dice[player] = 0
        shake(table)


def view(table: Table[LiarsDice], player: str | None) -> View:
    return table.seen_as(View, cup=table.state.cups.get(player, []) if player else [])


def sample(sight: Sight[View, None], rng: Random) -> LiarsDice:
    """The other cups, guessed."""
    cups = {player: [rng.randint(1, 6) for _ in range(count)] for player, count in sight.view.dice.items()}
    return sight.guess(LiarsDice, cups=cups | ({sight.player: sight.view.cup} if sight.player else {}))


liars_dice = Game(
    "liars-dice",
    "Liar's Dice",
    summary="Bid on all the dice under the cups, or call the last bid a lie.",
    players=range(2, 7),
    state=LiarsDice,
    rules=Rule,
    set_up=set_up,
    resign=resign,
    view=view,
    sample=sample,
)


def check_bid(table: Table[LiarsDice], bid: Bid) -> None:
    last, in_play = table.state.bid, sum(table.state.dice.values())
    if not 1 <= bid.count <= in_play:
        raise Illegal(Rule.LIMIT, f"A bid names 1 to {in_play} dice, not {bid.count}.")
    if last and (bid.count, bid.face) <= (last.count, last.face):
        raise Illegal(Rule.RAISE, f"The bid must beat {last.count} showing {last.face}.")


def bids(table: Table[LiarsDice], player: str) -> Iterator[Bid]:
    for count in range(1, sum(table.state.dice.values()) + 1):
        yield from (Bid(player=player, count=count, face=face) for face in FACES)


@liars_dice.action(Bid, check=check_bid, candidates=bids)
def bid(table: Table[LiarsDice], action: Bid) -> None:
    table.state.bid = Claim(player=action.player, count=action.count, face=action.face)
    table.tell(Rule.BID, f"{action.player} bids {action.count} showing {action.face}.")
    table.end_turn()


def check_challenge(table: Table[LiarsDice], action: Challenge) -> None:
    if table.state.bid is None:
        raise Illegal(Rule.CHALLENGE, "There is no bid to challenge.")


@liars_dice.action(Challenge, check=check_challenge, reveals=True)
def challenge(table: Table[LiarsDice], action: Challenge) -> None:
    state, claim = table.state, table.state.bid
    assert claim is not None
    for player, cup in state.cups.items():
        table.tell(Rule.CHALLENGE, f"{player} shows {' '.join(map(str, cup))}.")
    found = sum(cup.count(claim.face) for cup in state.cups.values())
    loser = action.player if found >= claim.count else claim.player
    state.dice[loser] -= 1
    table.tell(Rule.CHALLENGE, f"The bid was {claim.count} showing {claim.face}, of {found}: {loser} loses a die.")
    if not state.dice[loser]:
        table.tell(Rule.OUT, f"{loser} is out.")
        table.knock_out(loser)
    shake(table)
    table.end_turn(to=loser if state.dice[loser] else table.player_after(loser))
