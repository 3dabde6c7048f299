"""Leduc poker: one card each, two rounds of betting, and a shared card between them. A pair beats any other hand."""

from tabletop_referee import Action, Catalogue, Game, Hidden, Illegal, Private, State, printed


class Rule(Catalogue):
    DEAL = printed("leduc.setup.deal", "Each antes 1, and gets one of two jacks, two queens and two kings.")
    BET = printed("leduc.turn.bet", "A raise is 2, and 4 once the shared card is up. A round has at most two.")
    WIN = printed("leduc.win.pot", "The better hand, or the last one left, takes the pot.")


class Leduc(State):
    deck: Hidden[list[str]]
    hands: Private[list[str]]
    shared: list[str]
    staked: dict[str, int]
    bets: list[str]
    """Those of this round."""


class Fold(Action):
    pass


class Call(Action):
    pass


class Raise(Action):
    pass


def set_up(table):
    state = table.state
    state.deck, state.staked = list("JJQQKK"), dict.fromkeys(state.players, 1)
    table.deal(Rule.DEAL, state.deck, state.hands, 1)


game = Game("leduc", "Leduc poker", players=range(2, 3), state=Leduc, rules=Rule, set_up=set_up)


def check_fold(table, action):
    if "raise" not in table.state.bets:
        raise Illegal(Rule.BET, "There is no bet to fold to.")


def check_raise(table, action):
    if table.state.bets.count("raise") == 2:
        raise Illegal(Rule.BET, "There have been two raises.")


def pay(table, loser):
    lost = table.state.staked[loser]
    table.finish(Rule.WIN, scores={loser: -lost, table.player_after(loser): lost})


@game.action(Fold, check=check_fold)
def fold(table, action):
    pay(table, action.player)


@game.action(Raise, check=check_raise)
def raise_(table, action):
    state = table.state
    state.staked[action.player] = max(state.staked.values()) + (4 if state.shared else 2)
    state.bets.append("raise")
    table.end_turn()


@game.action(Call, reveals=True)
def call(table, action):
    state = table.state
    state.staked[action.player] = max(state.staked.values())
    if not state.bets:
        state.bets.append("call")
        table.end_turn()
    elif not state.shared:
        state.shared, state.bets = [table.draw(Rule.DEAL, state.deck)], []
        table.end_turn(to=state.players[0])
    else:
        strength = {player: (hand == state.shared, "JQK".index(hand[0])) for player, hand in state.hands.items()}
        if len(set(strength.values())) == 1:
            table.finish(Rule.WIN, scores=dict.fromkeys(state.players, 0))
        else:
            pay(table, min(strength, key=strength.get))
