"""Pig: roll a die as often as you dare, but a 1 loses all that the turn has won."""

from tabletop_referee import Action, Catalogue, Game, Illegal, State, Table, printed, ruling
from tabletop_referee.toolkit import PlayerName

GOAL = 100


class Rule(Catalogue):
    ROLL = printed("pig.turn.roll", "Roll a die as often as you like. Each number adds to what is at stake.")
    BUST = printed("pig.turn.bust", "A 1 loses what is at stake, and ends your turn.")
    HOLD = printed("pig.turn.hold", "Hold to add what is at stake to your score, and end your turn.")
    ROLL_FIRST = ruling("pig.turn.roll-first", "You must roll at least once before you hold.")
    WIN = printed("pig.win.goal", f"The first to score {GOAL} wins.")


class Pig(State):
    """A game of Pig."""

    scores: dict[PlayerName, int]
    at_stake: int
    """What this turn has won so far."""


class Roll(Action):
    """Roll the die."""


class Hold(Action):
    """Score what is at stake."""


def set_up(table: Table[Pig]) -> None:
    table.state.scores = dict.fromkeys(table.state.players, 0)


def resign(table: Table[Pig], player: str) -> None:
    if player == table.state.turn:
        table.state.at_stake = 0


pig = Game("pig", "Pig", players=range(2, 5), state=Pig, rules=Rule, set_up=set_up, resign=resign)


@pig.action(Roll)
def roll(table: Table[Pig], action: Roll) -> None:
    number = table.die(Rule.ROLL)
    if number == 1:
        table.tell(Rule.ROLL, f"{action.player} rolls a 1.")
        table.tell(Rule.BUST, f"That loses the {table.state.at_stake} at stake.")
        table.state.at_stake = 0
        table.end_turn()
    else:
        table.state.at_stake += number
        table.tell(Rule.ROLL, f"{action.player} rolls a {number}, and has {table.state.at_stake} at stake.")


def check_hold(table: Table[Pig], action: Hold) -> None:
    if not table.state.at_stake:
        raise Illegal(Rule.ROLL_FIRST, f"{action.player} has nothing at stake yet.")


@pig.action(Hold, check=check_hold)
def hold(table: Table[Pig], action: Hold) -> None:
    state, player = table.state, action.player
    state.scores[player] += state.at_stake
    state.at_stake = 0
    table.tell(Rule.HOLD, f"{player} holds, and has {state.scores[player]}.")
    if state.scores[player] >= GOAL:
        table.finish(Rule.WIN, [player])
    else:
        table.end_turn()
