"""Candy Land's rules. Brackets give the rulebook's section."""

from tabletop_referee import Catalogue, printed, ruling, supplied


class Rule(Catalogue):
    SETUP_START = supplied(
        "candyland.setup.start",
        "One to four play. Every unit starts on space 0, off the track, with the whole deck to draw from.",
    )
    TURN_ORDER = supplied(
        "candyland.turn.order",
        "Turns go round in seat order. A turn is one card, and nobody may pass.",
    )
    CARD_REVEAL = printed(
        "candyland.card.reveal",
        "[4.0] A card is turned up and discarded before it is played on a single unit.",
    )
    CARD_ALLOWANCE = printed(
        "candyland.card.allowance",
        "[4.0] Each square on the card gives the unit one point of movement allowance.",
    )
    MOVE_OWN_UNITS = printed(
        "candyland.move.own-units",
        "[4.0] You move no unit but your own, and in no turn but your own.",
    )
    MOVE_STEPWISE = printed(
        "candyland.move.stepwise",
        "[4.0] Units move singly, one space after another.",
    )
    MOVE_ANY_DIRECTION = ruling(
        "candyland.move.any-direction",
        "[4.0] The rulebook lets a unit move in any direction, and we offer that as an option. With direction=any a "
        "unit may step either way, and can spend points by doubling back. A card with n squares then reaches any of "
        "the next n spaces of its colour, or home if fewer are left.",
    )
    MOVE_FORWARD_ONLY = ruling(
        "candyland.move.forward-only",
        "[4.0, 4.2.4] Unless the table opts out, a colour card moves a unit toward home only. Section 4.0 allows any "
        "direction, but 4.1 means units to go as far as they can, as they do in the published game.",
    )
    MOVE_AUTO_END = ruling(
        "candyland.move.auto-end",
        "[4.0] The rulebook has the player announce the end of a move. The referee announces it when there is just "
        "one place to stop; if there are more, the player names one after seeing the card.",
    )
    MOVE_NOT_OVER = printed(
        "candyland.move.not-over",
        "[4.1] No unit may go past its movement allowance.",
    )
    MOVE_FULL_ALLOWANCE = printed(
        "candyland.move.full-allowance",
        "[4.1] A unit uses its whole allowance, except where that would take it past home.",
    )
    MOVE_SHARE_SPACES = ruling(
        "candyland.move.share-spaces",
        "[after 4.1] The rulebook lets units enter and leave occupied spaces and prints no stacking limit, so any "
        "number may also stop on one, at the usual cost.",
    )
    COST_MATCHING = supplied(
        "candyland.cost.matching",
        "[4.2.1, missing] A space of the card's colour costs 1 to enter. No other cost makes each square worth one "
        "such space.",
    )
    COST_OTHER = printed(
        "candyland.cost.other",
        "[4.2.2] A space that is not of the card's colour is free to enter.",
    )
    COST_STOP_AT_ZERO = ruling(
        "candyland.cost.stop-at-zero",
        "[4.1, 4.2.2] A move ends on the space that takes the last point. If free steps could follow, a unit would "
        "coast almost to the next space of that colour.",
    )
    MOVE_CLOSER = printed(
        "candyland.move.closer",
        "[4.2.4] Every move but direct movement ends closer to home than it started.",
    )
    MOVE_ON_MAP = printed(
        "candyland.move.on-map",
        "[4.2.5] Units stay on the track.",
    )
    MOVE_HOME = ruling(
        "candyland.move.home",
        "[4.1] Home ends a move, whatever points are left. Section 4.1 refers here to 4.2.4, so the unit neither "
        "waits nor bounces back.",
    )
    DIRECT_NAMED_SPACE = printed(
        "candyland.direct.named-space",
        "[after 4.2.5] A card that names a space takes the unit there, however far it is.",
    )
    DIRECT_BACKWARD = ruling(
        "candyland.direct.backward",
        "[4.2.4] Named cards are the direct movement that 4.2.4 mentions without defining. The unit has to go even if "
        "the space is behind it, and stays if it is there already.",
    )
    SHORTCUT_TAKE = supplied(
        "candyland.shortcut.take",
        "A move that ends on the entrance of a shortcut carries straight on to its exit. Shortcuts run one way, and "
        "units that only pass the entrance do not take them.",
    )
    STICKY_UNTIL_COLOUR = supplied(
        "candyland.sticky.until-colour",
        "An until-terrain space holds a unit that stops on it. Only a card of the space's own colour frees it, and it "
        "then makes that card's whole move. Named cards do not free it.",
    )
    STICKY_LOSE_TURN = supplied(
        "candyland.sticky.lose-turn",
        "A one-turn space holds a unit that stops on it through its player's next turn. A player with no other unit "
        "to move loses that turn and draws nothing.",
    )
    DECK_RESHUFFLE = supplied(
        "candyland.deck.reshuffle",
        "The discards become a new deck when a player has to draw and no card is left.",
    )
    UNITS_CHOOSE = supplied(
        "candyland.units.choose",
        "[4.0] A card cannot be played on a unit that is home or held against it. The player chooses among the rest "
        "after seeing the card. If one is left it moves at once, and if none is, the card is lost.",
    )
    WIN_HOME = supplied(
        "candyland.win.home",
        "The game is over, and won, the moment that a player has every unit home.",
    )
    WIN_RESIGN = supplied(
        "candyland.win.resign",
        "A player may resign at any time, and never wins. Their units leave the track, and a card that they had yet "
        "to play is lost. The last player left wins.",
    )
