"""A game of numbered cards, in which all bid at once from private hands."""

from tabletop_referee import Action, Catalogue, Choose, Game, Private, State, printed

CARDS = range(1, 7)


class Rule(Catalogue):
    BID = printed("goofspiel.turn.bid", "Turn up a prize. All bid a card in secret, and the single highest takes it.")


class Bid(Action):
    card: int


class Goofspiel(State):
    hands: Private[list[int]]
    prizes: list[int]
    prize: int
    scores: dict[str, int]
    answers: list[Bid] = []


def set_up(table):
    state = table.state
    state.hands = {player: list(CARDS) for player in state.players}
    state.prizes, state.scores = list(CARDS), dict.fromkeys(state.players, 0)
    turn_up(table)


def turn_up(table):
    table.state.prize = table.draw(Rule.BID, table.state.prizes)
    table.ask(Bid, table.playing)


game = Game("goofspiel", "Goofspiel", players=range(2, 4), state=Goofspiel, rules=Rule, set_up=set_up)


@game.simultaneous(Bid, choose=Choose(Rule.BID, "card", lambda table, player: table.state.hands[player]))
def resolve(table, bids):
    state = table.state
    for bid in bids:
        state.hands[bid.player].remove(bid.card)
        table.tell(Rule.BID, f"{bid.player} bids {bid.card}.")
    best, *rest = sorted(bids, key=lambda bid: -bid.card)
    if all(bid.card < best.card for bid in rest):
        state.scores[best.player] += state.prize
    if state.prizes:
        turn_up(table)
    else:
        table.finish(Rule.BID, scores=state.scores)
