"""The standard deck of 52 playing cards."""

from enum import StrEnum
from typing import Literal

Suit = Literal["clubs", "diamonds", "hearts", "spades"]

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUIT_SIGNS: dict[Suit, str] = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}


class Card(StrEnum):
    """A playing card, as its rank and the initial of its suit: `2C`, `10H`, `QS`."""

    # `list(Card)` is the deck, by suit and then by rank.
    C2, C3, C4, C5, C6, C7, C8, C9, C10, CJ, CQ, CK, CA = (f"{rank}C" for rank in RANKS)
    D2, D3, D4, D5, D6, D7, D8, D9, D10, DJ, DQ, DK, DA = (f"{rank}D" for rank in RANKS)
    H2, H3, H4, H5, H6, H7, H8, H9, H10, HJ, HQ, HK, HA = (f"{rank}H" for rank in RANKS)
    S2, S3, S4, S5, S6, S7, S8, S9, S10, SJ, SQ, SK, SA = (f"{rank}S" for rank in RANKS)

    def __init__(self, code: str) -> None:
        self.rank: int = RANKS.index(code[:-1]) + 2
        """From 2 to 14, with the ace high."""
        self.suit: Suit = next(suit for suit in SUIT_SIGNS if suit[0] == code[-1].lower())
        self.label: str = code[:-1] + SUIT_SIGNS[self.suit]
        """Such as `Q♠`."""
