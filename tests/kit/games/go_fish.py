"""A game with a stock, equal cards, draws that name no audience, and a main action that reveals."""

from tabletop_referee import Action, Catalogue, Choose, Game, Hidden, Private, State, printed

PACK = ["ant", "bee", "cat", "dog", "eel"] * 4


class Rule(Catalogue):
    ASK = printed("go-fish.turn.ask", "Ask the next player for a card that you hold. If they have none, draw.")
    BOOK = printed("go-fish.win.books", "Lay down four alike. When a hand or the stock runs out, most books win.")


class GoFish(State):
    stock: Hidden[list[str]]
    hands: Private[list[str]]
    laid_down: list[str]
    books: dict[str, int]


class Ask(Action):
    card: str


def set_up(table):
    state = table.state
    state.stock, state.books = list(PACK), dict.fromkeys(state.players, 0)
    table.deal(Rule.ASK, state.stock, state.hands, 3)


game = Game("go-fish", "Go Fish", players=range(2, 4), state=GoFish, rules=Rule, set_up=set_up)


@game.action(Ask, choose=Choose(Rule.ASK, "card", lambda table, player: table.state.hands[player]), reveals=True)
def ask(table, action):
    state, other = table.state, table.player_after(action.player)
    hand, given = state.hands[action.player], [card for card in state.hands[other] if card == action.card]
    state.hands[other] = [card for card in state.hands[other] if card != action.card]
    table.tell(Rule.ASK, f"{action.player} asks {other} for {action.card}, and gets {len(given)}.")
    hand += given or [table.draw(Rule.ASK, state.stock)]
    if hand.count(card := hand[-1]) == 4:
        hand[:] = [each for each in hand if each != card]
        state.laid_down += [card] * 4
        state.books[action.player] += 1
        table.tell(Rule.BOOK, f"{action.player} lays down {card}.")
    if not state.stock or not all(state.hands.values()):
        table.finish(Rule.BOOK, scores=state.books)
    elif not given:
        table.end_turn()
