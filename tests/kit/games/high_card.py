"""A game with a view of its own, whose hands come from one deck, and whose first step is its last."""

from tabletop_referee import Action, Catalogue, Game, State, printed

DECK = [f"card-{number:02}" for number in range(12)]


class Rule(Catalogue):
    SHOW = printed("high-card.turn.show", "Each has one card face down. Fold, or show: the higher wins.")


class HighCard(State):
    cards: dict[str, str]


class View(State):
    card: str


class Show(Action): ...


class Fold(Action): ...


def set_up(table):
    deck = list(DECK)
    table.state.cards = {player: table.draw(Rule.SHOW, deck, seen_by=[player]) for player in table.state.players}


def view(table, player) -> View:
    return table.seen_as(View, card=table.state.cards.get(player, ""))


game = Game("high-card", "High card", players=range(2, 3), state=HighCard, rules=Rule, set_up=set_up, view=view)


@game.action(Show, reveals=True)
def show(table, action):
    table.tell(Rule.SHOW, f"The cards are {table.state.cards}.")
    table.finish(Rule.SHOW, [max(table.state.cards, key=table.state.cards.get)])


@game.action(Fold)
def fold(table, action):
    table.tell(Rule.SHOW, f"{action.player} folds.")
    table.finish(Rule.SHOW, [table.player_after(action.player)])
