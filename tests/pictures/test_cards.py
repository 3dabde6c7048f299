from tabletop_referee import Card


def test_the_deck_has_thirteen_ranks_of_four_suits():
    assert len({(card.rank, card.suit) for card in Card}) == 52
    assert [(card.rank, card.suit, card.label) for card in map(Card, ("2C", "10H", "QS", "AD"))] == [
        (2, "clubs", "2♣"),
        (10, "hearts", "10♥"),
        (12, "spades", "Q♠"),
        (14, "diamonds", "A♦"),
    ]
