"""Liar's Dice: bid on all the dice under the cups, having seen only your own."""

from typing import Annotated, Literal

from msgspec import Meta

from tabletop_referee import Action, Catalogue, Game, Illegal, Model, Private, Sight, State, Table, printed, supplied
from tabletop_referee.toolkit import Description, PlayerName

DICE_EACH = 5
Face = Literal[1, 2, 3, 4, 5, 6]


class Rule(Catalogue):
    SHAKE = printed("liars-dice.turn.shake", f"Each round, all roll in secret. Each has {DICE_EACH} dice at first.")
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

    player: PlayerName
    count: int
    face: Face

    def __str__(self) -> str:
        return f"{self.player}'s {worded(self.count, self.face)}"


class LiarsDice(State):
    dice: dict[PlayerName, int]
    """How many dice each player has."""
    bid: Claim | None = None
    cups: Private[list[int]]
    """What each player has rolled."""


class Bid(Action):
    """Claim that at least `count` of all the dice show `face`."""

    count: Annotated[int, Meta(ge=1, le=6 * DICE_EACH)]
    face: Face


class Challenge(Action):
    """Call the last bid a lie."""


def worded(count: int, face: int) -> str:
    """Such as `3 fours`."""
    name = ("one", "two", "three", "four", "five", "six")[face - 1]
    return f"{count} {name}" if count == 1 else f"{count} {name}{'es' if face == 6 else 's'}"


def describe(sight: Sight[LiarsDice, None], action: Action) -> Description | None:
    if isinstance(action, Bid):
        words = worded(action.count, action.face)
        return Description(label=f"Bid {words}", group=f"Bid {action.count}", choice=words)
    return None


def set_up(table: Table[LiarsDice]) -> None:
    table.state.dice = dict.fromkeys(table.state.players, DICE_EACH)
    shake(table)


def shake(table: Table[LiarsDice]) -> None:
    state = table.state
    state.bid, state.cups = None, {}
    for player in table.playing if not table.finished else ():
        rolls = (table.die(Rule.SHAKE, f"{player} shakes", seen_by=[player]) for _ in range(state.dice[player]))
        state.cups[player] = sorted(rolls)
        table.tell(Rule.SHAKE, f"{player} shakes new dice.", seen_by=[player])


def resign(table: Table[LiarsDice], player: str) -> None:
    """The bids counted on this player's dice, so the round starts again."""
    if table.state.dice[player]:
        table.state.dice[player] = 0
        shake(table)


liars_dice = Game(
    "liars-dice",
    "Liar's Dice",
    summary="Bid on all the dice under the cups, or call the last bid a lie.",
    players=range(2, 7),
    state=LiarsDice,
    rules=Rule,
    set_up=set_up,
    resign=resign,
    describe=describe,
    search_budget=5000,
)


def check_bid(table: Table[LiarsDice], bid: Bid) -> None:
    last, in_play = table.state.bid, sum(table.state.dice.values())
    if bid.count > in_play:
        raise Illegal(Rule.LIMIT, f"A bid names 1 to {in_play} dice, not {bid.count}.")
    if last and (bid.count, bid.face) <= (last.count, last.face):
        raise Illegal(Rule.RAISE, f"The bid must beat {worded(last.count, last.face)}.")


@liars_dice.action(Bid, check=check_bid)
def bid(table: Table[LiarsDice], action: Bid) -> None:
    table.state.bid = Claim(player=action.player, count=action.count, face=action.face)
    table.tell(Rule.BID, f"{action.player} bids {worded(action.count, action.face)}.")
    table.end_turn()


def check_challenge(table: Table[LiarsDice], action: Challenge) -> None:
    if table.state.bid is None:
        raise Illegal(Rule.CHALLENGE, "There is no bid to challenge.")


@liars_dice.action(Challenge, check=check_challenge, reveals=True)
def challenge(table: Table[LiarsDice], action: Challenge) -> None:
    state, claim = table.state, table.state.bid
    assert claim is not None
    table.tell(Rule.CHALLENGE, f"{action.player} challenges {claim}.")
    for player, cup in state.cups.items():
        table.tell(Rule.CHALLENGE, f"{player} shows {' '.join(map(str, cup))}.")
    found = sum(cup.count(claim.face) for cup in state.cups.values())
    loser = action.player if found >= claim.count else claim.player
    state.dice[loser] -= 1
    table.tell(Rule.CHALLENGE, f"That makes {worded(found, claim.face)}, so {loser} loses a die.")
    if not state.dice[loser]:
        table.tell(Rule.OUT, f"{loser} is out.")
        table.knock_out(loser)
    shake(table)
    table.end_turn(to=loser if state.dice[loser] else table.player_after(loser))
