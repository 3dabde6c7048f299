"""Hearts, for one deal: pass three cards, then duck the tricks that hold hearts or the queen of spades."""

from tabletop_referee import Action, Card, Catalogue, Choose, Game, Illegal, Private, Sight, State, Suit, Table, printed
from tabletop_referee.scene import Scene
from tabletop_referee.toolkit import PlayerName

ALL_POINTS = 26


class Rule(Catalogue):
    DEAL = printed("hearts.setup.deal", "Each of the four players is dealt 13 cards.")
    PASS = printed("hearts.turn.pass", "All at once, each passes three cards face down to the next player.")
    OPEN = printed("hearts.turn.open", "Whoever then holds the 2 of clubs leads it.")
    PLAY = printed("hearts.turn.play", "In turn, each plays a card: one of the suit that was led, if they have any.")
    CLEAN = printed("hearts.turn.clean", "Nobody plays points to the first trick, unless they hold nothing else.")
    BREAK = printed("hearts.turn.break", "Nobody leads a heart until one has been played, unless they hold no other.")
    TRICK = printed("hearts.turn.trick", "The highest card of the suit led takes the trick, and leads to the next.")
    WIN = printed("hearts.win.points", "Each heart taken is 1 point, and the queen of spades 13. The fewest win.")
    MOON = printed("hearts.win.moon", f"Whoever takes all {ALL_POINTS} points scores none, and the others score them.")


class Pass(Action):
    """Give three cards to the next player."""

    cards: list[Card]


class Play(Action):
    """Play a card to the trick."""

    card: Card


class Hearts(State):
    hands: Private[list[Card]]
    trick: dict[PlayerName, Card]
    """What each has played to this trick."""
    led: Suit | None = None
    played: list[Card]
    """The cards of the earlier tricks."""
    points: dict[PlayerName, int]
    answers: list[Pass] = []


def points_of(card: Card) -> int:
    return 13 if card == Card("QS") else int(card.suit == "hearts")


def hand(table: Table[Hearts], player: str) -> list[Card]:
    return table.state.hands[player]


def set_up(table: Table[Hearts]) -> None:
    table.state.points = dict.fromkeys(table.state.players, 0)
    table.deal(Rule.DEAL, list(Card), table.state.hands, 13)
    table.ask(Pass, table.playing)


def scene(sight: Sight[Hearts, None]) -> Scene:
    trick = min(len(sight.view.played) // 4 + 1, 13)
    return Scene(progress="Passing" if sight.view.asked else f"Trick {trick} of 13")


hearts = Game(
    "hearts", "Hearts", players=range(4, 5), state=Hearts, rules=Rule, set_up=set_up, scene=scene, resignation_ends=True
)


@hearts.simultaneous(Pass, choose=Choose(Rule.PASS, "cards", hand, count=3))
def pass_cards(table: Table[Hearts], passes: list[Pass]) -> None:
    hands = table.state.hands
    for each in passes:
        receiver, cards = table.player_after(each.player), " ".join(card.label for card in each.cards)
        hands[each.player] = [card for card in hands[each.player] if card not in each.cards]
        hands[receiver] += each.cards
        table.tell(Rule.PASS, f"{each.player} passes {cards} to {receiver}.", seen_by=[each.player, receiver])
    table.end_turn(to=next(player for player in hands if Card("2C") in hands[player]))


def check_play(table: Table[Hearts], play: Play) -> None:
    state, card, held = table.state, play.card, hand(table, play.player)
    if state.led is None:
        if not state.played and card != Card("2C"):
            raise Illegal(Rule.OPEN, "The first lead is the 2 of clubs.")
        is_broken = any(each.suit == "hearts" for each in state.played)
        if card.suit == "hearts" and not is_broken and any(each.suit != "hearts" for each in held):
            raise Illegal(Rule.BREAK, "No heart has been played yet.")
    elif card.suit != state.led and any(each.suit == state.led for each in held):
        raise Illegal(Rule.PLAY, f"{play.player} has {state.led}, and must follow suit.")
    elif not state.played and points_of(card) and not all(map(points_of, held)):
        raise Illegal(Rule.CLEAN, f"{card.label} is worth points, and this is the first trick.")


@hearts.action(Play, choose=Choose(Rule.PLAY, "card", hand), check=check_play)
def play(table: Table[Hearts], action: Play) -> None:
    state = table.state
    state.hands[action.player].remove(action.card)
    state.trick[action.player] = action.card
    state.led = state.led or action.card.suit
    table.tell(Rule.PLAY, f"{action.player} plays {action.card.label}.")
    if len(state.trick) < len(state.players):
        table.end_turn()
    else:
        take_trick(table)


def take_trick(table: Table[Hearts]) -> None:
    state, trick = table.state, table.state.trick
    taker = max(trick, key=lambda player: (trick[player].suit == state.led, trick[player].rank))
    state.points[taker] += sum(map(points_of, trick.values()))
    state.played += [trick[player] for player in state.players]
    state.trick, state.led = {}, None
    table.tell(Rule.TRICK, f"{taker} takes the trick with {trick[taker].label}. Points: {state.points[taker]}.")
    if state.hands[taker]:
        table.end_turn(to=taker)
    elif ALL_POINTS in state.points.values():
        scores = {player: ALL_POINTS - points for player, points in state.points.items()}
        table.finish(Rule.MOON, scores=scores, lowest_wins=True)
    else:
        table.finish(Rule.WIN, scores=state.points, lowest_wins=True)
