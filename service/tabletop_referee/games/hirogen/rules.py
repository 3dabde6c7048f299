"""The rules of the Hirogen holodeck race."""

from tabletop_referee import Catalogue, printed, ruling, supplied


class Rule(Catalogue):
    SETUP_PLAYERS = ruling(
        "hirogen.setup.players",
        "The rulebook asks for three or more players, and gives each a quadrant: here, that of the seat's number. The "
        "limit of eight is ours, as it adds only one more board of four quadrants.",
    )
    SETUP_SUPPLY = printed(
        "hirogen.setup.supply",
        "A table of three or four shares 4 red blocks, and 6 of each other kind: black, blue, yellow and brown "
        "blocks, Hirogen, vertical walls and horizontal walls.",
    )
    SETUP_EXTRA_PLAYERS = printed(
        "hirogen.setup.extra-players",
        "A fifth player brings in a second board. Every player after the fourth puts 2 more of each kind in the "
        "supply.",
    )
    SETUP_UNUSED_QUADRANTS = ruling(
        "hirogen.setup.unused-quadrants",
        "A quadrant without a player stays empty all game, since there is nobody in it to hinder.",
    )
    SETUP_HAZARDS = printed(
        "hirogen.setup.hazards",
        "Before play, a red block and a Hirogen go on random squares of each quadrant.",
    )
    SETUP_HAZARD_SQUARES = ruling(
        "hirogen.setup.hazard-squares",
        "The rulebook does not say what random means. Every plain square is equally likely for the red block, and "
        "then every other plain square for the Hirogen. Both come out of the supply.",
    )
    SETUP_PIECES = printed(
        "hirogen.setup.pieces",
        "Everyone begins with two pieces on white in their own quadrant, or with more for a longer game.",
    )
    BOARD_LAYOUT = supplied(
        "hirogen.board.layout",
        "All quadrants share one layout of white starting squares, plain squares and a single green exit. Ours is 7 "
        "by 7, with row 1 white and D7 green.",
    )
    TURN_ORDER = ruling(
        "hirogen.turn.order",
        "The rulebook names no first player, so the first seat opens and play goes round in seat order. Out of turn, "
        "a player can only answer a pending decision.",
    )
    TURN_TWO_MOVES = printed(
        "hirogen.turn.two-moves",
        "You have two moves a turn, in any mix, and may spend both on one piece or object.",
    )
    TURN_TWO_LEFT = supplied(
        "hirogen.turn.two-left",
        "The rulebook is for three or more: of two, either could undo every step of the other. So once resignations "
        "leave two, only the first move of a turn may be made in the opponent's quadrant.",
        since=2,
    )
    TURN_END = printed(
        "hirogen.turn.end",
        "The second move closes the turn. Its effects are resolved, and the next player is up.",
    )
    TURN_PASS = ruling(
        "hirogen.turn.pass",
        "The rulebook allows moves without requiring them, so you may give up what is left of your turn. Its effects "
        "are resolved as usual.",
    )
    TURN_EFFECTS_SCOPE = ruling(
        "hirogen.turn.effects-scope",
        "Teleports and attacks happen only in the quadrant of the player whose turn is ending. The rulebook speaks "
        "both of every turn and of your turn; on this reading the danger does not grow with the table. With "
        "effects_scope=all-quadrants each quadrant resolves after every turn, in seat order from that player's.",
    )
    TURN_EFFECTS_ORDER = ruling(
        "hirogen.turn.effects-order",
        "In a quadrant the teleport comes before the attacks, as it does in the rulebook, so a piece is attacked "
        "where it lands.",
    )
    TURN_PENDING = ruling(
        "hirogen.turn.pending",
        "A pending decision stops all other play. Once its player has answered, the effects carry on from where they "
        "stopped.",
    )
    PIECE_STEP = printed(
        "hirogen.piece.step",
        "One move takes a piece one square, straight or diagonally.",
    )
    PIECE_OWN_ONLY = printed(
        "hirogen.piece.own-only",
        "You step and hop with your own pieces alone. A block that you move may still carry an opponent's piece or "
        "send it back.",
    )
    PIECE_STAYS_IN_QUADRANT = printed(
        "hirogen.piece.stays-in-quadrant",
        "No piece can cross the border of its quadrant.",
    )
    PIECE_WHITE_HOP = ruling(
        "hirogen.piece.white-hop",
        "The rulebook lets a piece that starts on a white square go to any other for free. We take that to mean where "
        "the hop starts, not the turn, so a piece that has stepped back onto white may hop too.",
    )
    PIECE_HOP_LIMIT = ruling(
        "hirogen.piece.hop-limit",
        "Walls do not stop a hop. You hop only while you still have a move, and each piece only once until you spend "
        "one, or a turn might never end.",
    )
    PIECE_SHARING = ruling(
        "hirogen.piece.sharing",
        "Any number of your pieces can be on one square, as the rulebook assumes at set-up and for blue blocks.",
    )
    PIECE_SENT_TO_START = ruling(
        "hirogen.piece.sent-to-start",
        "The start is the first white square, and a piece arrives there unstunned, leaving behind any block that it "
        "stood on. Its owner can reach any other white square by a free hop, and so is not asked to pick one.",
    )
    OBJECT_OWN_QUADRANT = printed(
        "hirogen.object.own-quadrant",
        "At home, one move shifts or removes an object that is there. You cannot place one at home.",
    )
    OBJECT_OTHER_QUADRANT = printed(
        "hirogen.object.other-quadrant",
        "In an opponent's quadrant, one move places an object or shifts one that is there. You cannot remove one from "
        "it.",
    )
    OBJECT_TRANSFER = printed(
        "hirogen.object.transfer",
        "No single move takes an object between quadrants: it is removed with one, and placed with another.",
    )
    OBJECT_LIMITED_SUPPLY = printed(
        "hirogen.object.limited-supply",
        "All players place from one supply, and removed objects rejoin it. While it has none of a kind, nobody can "
        "place that kind.",
    )
    OBJECT_EMPTY_SUPPLY = ruling(
        "hirogen.object.empty-supply",
        "When a kind runs out, the rulebook has you remove one from a quadrant without saying whose. Its list of "
        "moves allows only your own. With empty_supply_removal=any-quadrant your first move may take one from an "
        "opponent, and your second must then place it with a different opponent.",
    )
    OBJECT_NO_STACKING = printed(
        "hirogen.object.no-stacking",
        "One block cannot go on top of another.",
    )
    OBJECT_STAND_ON_BLOCKS = printed(
        "hirogen.object.stand-on-blocks",
        "Every block but black can have pieces or a Hirogen on top.",
    )
    OBJECT_PLAIN_ONLY = printed(
        "hirogen.object.plain-only",
        "White and green squares never have a block placed on them.",
    )
    OBJECT_PLAIN_ONLY_MOVES = ruling(
        "hirogen.object.plain-only-moves",
        "A moving block can neither stop on nor cross white or green, or the ban on placing there would be easy to "
        "dodge. The rulebook lists Hirogen with the blocks, so they keep off too.",
    )
    OBJECT_FREE_MOVE = ruling(
        "hirogen.object.free-move",
        "The rulebook limits the range of red and blue alone. So a yellow block or a Hirogen is lifted, over whatever "
        "is between, to any other square of its quadrant where it may stand, unless walls close every way there over "
        "plain squares. With free_move_range=one-step it goes one square.",
    )
    OBJECT_UNDER_OCCUPANT = ruling(
        "hirogen.object.under-occupant",
        "Having something on top does not pin a block: it can still be moved or removed, as blue has to be. What "
        "stood on it stays on the square, except for pieces that blue carries.",
    )
    RED_PERMANENT = printed(
        "hirogen.red.permanent",
        "Red blocks stay on the board all game.",
    )
    RED_NEVER_PLACED = ruling(
        "hirogen.red.never-placed",
        "The rulebook lets red blocks be moved and no more, so those left over at set-up are never used.",
    )
    RED_ONE_STEP = printed(
        "hirogen.red.one-step",
        "A move takes a red block a single square, straight or diagonally.",
    )
    RED_SENDS_TO_START = printed(
        "hirogen.red.sends-to-start",
        "When a red block is moved onto a square, all the pieces there return to the start.",
    )
    RED_SAFE_TO_ENTER = ruling(
        "hirogen.red.safe-to-enter",
        "Red hurts only by moving onto a piece. A piece can step onto it and stay there.",
    )
    BLACK_FIXED = printed(
        "hirogen.black.fixed",
        "You can place or remove a black block, but not move it.",
    )
    BLACK_EMPTY_SQUARE = printed(
        "hirogen.black.empty-square",
        "A black block needs a square with no piece, Hirogen or block on it.",
    )
    BLACK_IMPASSABLE = printed(
        "hirogen.black.impassable",
        "A square with a black block is closed to everything.",
    )
    BLUE_PLACEMENT = printed(
        "hirogen.blue.placement",
        "You can place a blue block, even where pieces stand, and you can remove one.",
    )
    BLUE_SLIDE = printed(
        "hirogen.blue.slide",
        "One move slides a blue block up to three squares, never diagonally and never through another block.",
    )
    BLUE_PATH = ruling(
        "hirogen.blue.path",
        "A slide may turn corners but cannot enter a square twice or return to where it began. It passes under pieces "
        "on the way, and traps those where it stops.",
    )
    BLUE_TRAPS = printed(
        "hirogen.blue.traps",
        "A blue block holds the pieces on it: they cannot step while it is on the board.",
    )
    BLUE_CARRIES_PIECES = printed(
        "hirogen.blue.carries-pieces",
        "Whoever slides a blue block takes along the pieces that began on it.",
    )
    YELLOW_PLACEMENT = printed(
        "hirogen.yellow.placement",
        "You can place a yellow block, even where pieces stand, and you can move or remove one.",
    )
    YELLOW_STUNS = printed(
        "hirogen.yellow.stuns",
        "A yellow block costs a piece on it one turn of stepping.",
    )
    YELLOW_STUN_TIMING = ruling(
        "hirogen.yellow.stun-timing",
        "A piece is stunned from the moment that it steps onto yellow, or yellow is placed or moved onto it. It "
        "recovers once its owner has begun and ended another turn, so it loses a full turn whenever it is caught.",
    )
    YELLOW_STUN_ENDS = ruling(
        "hirogen.yellow.stun-ends",
        "Moving or removing the yellow block ends the stun on the spot. Teleporting leaves the stun as it is: if it "
        "began anew, a piece might never get away.",
    )
    YELLOW_COIN = printed(
        "hirogen.yellow.coin",
        "When a turn ends, a quadrant that has more than one yellow block flips a single coin to teleport.",
    )
    YELLOW_LONE_HEADS = printed(
        "hirogen.yellow.lone-heads",
        "On heads, a quadrant's only piece on yellow may teleport to any yellow block that is closer to green. Its "
        "owner names the block, or stays.",
    )
    YELLOW_LONE_TAILS = printed(
        "hirogen.yellow.lone-tails",
        "On tails, a quadrant's only piece on yellow must teleport to the yellow block most distant from green.",
    )
    YELLOW_MANY_HEADS = printed(
        "hirogen.yellow.many-heads",
        "On heads with more than one piece on yellow, only the hindmost of them teleports. It must go to the yellow "
        "block closest to green.",
    )
    YELLOW_MANY_TAILS = printed(
        "hirogen.yellow.many-tails",
        "On tails with more than one piece on yellow, only the foremost of them teleports. It must go to the yellow "
        "block most distant from green.",
    )
    YELLOW_ALL_OCCUPIED = printed(
        "hirogen.yellow.all-occupied",
        "There is no teleport while pieces stand on all of a quadrant's yellow blocks.",
    )
    YELLOW_DESTINATION = ruling(
        "hirogen.yellow.destination",
        "The rulebook stops teleports when all blocks are taken, so we let a piece land only on one with no piece or "
        "Hirogen. It must also gain ground on heads, or lose ground on tails. Failing such a block, it stays.",
    )
    YELLOW_DISTANCE = ruling(
        "hirogen.yellow.distance",
        "The rulebook gives no measure, so distance is the steps to green in an empty quadrant, and walls do not stop "
        "a teleport. The owner settles a tie between squares. Of pieces on one square, the lowest number goes.",
    )
    YELLOW_NO_IDLE_FLIP = ruling(
        "hirogen.yellow.no-idle-flip",
        "The coin is skipped unless the quadrant has both a piece on yellow and a free yellow block, for without them "
        "neither side would do anything.",
    )
    BROWN_FIXED = printed(
        "hirogen.brown.fixed",
        "You can place or remove a brown block, but not move it.",
    )
    BROWN_NOT_ON_PIECE = printed(
        "hirogen.brown.not-on-piece",
        "A brown block cannot be placed where a piece stands.",
    )
    BROWN_WHOLE_TURN = printed(
        "hirogen.brown.whole-turn",
        "Stepping onto or off a brown block takes two moves. It can only open a turn, and it closes that turn too.",
    )
    BROWN_SINGLE_CHARGE = ruling(
        "hirogen.brown.single-charge",
        "A step between two brown blocks is charged once, since no turn has four moves. A hop spends nothing, so it "
        "can come before a step onto brown.",
    )
    BROWN_SHELTERS = printed(
        "hirogen.brown.shelters",
        "Hirogen leave a piece on a brown block alone, without a flip.",
    )
    HUNTER_PLACEMENT = printed(
        "hirogen.hunter.placement",
        "You can place, move or remove a Hirogen.",
    )
    HUNTER_EXCLUSIVE = ruling(
        "hirogen.hunter.exclusive",
        "The rulebook has Hirogen attack only from the next square, so each keeps its own square clear. No piece or "
        "other Hirogen can join it, and no block can be placed there, moved there or slid through.",
    )
    HUNTER_ATTACK = printed(
        "hirogen.hunter.attack",
        "When a turn ends, a Hirogen attacks a piece on a square that shares a side with its own. On heads the piece "
        "returns to the start, and on tails it dodges.",
    )
    HUNTER_BLUE_PENALTY = printed(
        "hirogen.hunter.blue-penalty",
        "An attack on a piece on blue flips three coins, and one head is enough to hit.",
    )
    HUNTER_EACH_ATTACKS = ruling(
        "hirogen.hunter.each-attacks",
        "Every Hirogen next to a piece attacks it in turn, until one hits. The rulebook gives no order, so pieces go "
        "by number, and Hirogen by row and then column.",
    )
    HUNTER_START_IS_SAFE = ruling(
        "hirogen.hunter.start-is-safe",
        "Hirogen ignore pieces on white squares, which have nothing to lose.",
    )
    WALL_FIXED = printed(
        "hirogen.wall.fixed",
        "You can place or remove a wall, but not move it.",
    )
    WALL_ON_EDGES = ruling(
        "hirogen.wall.on-edges",
        "Walls come in two directions, which matters only if they lie between squares. So a wall takes up one free "
        "edge that runs its way, between any two squares of a quadrant, whatever their colour.",
    )
    WALL_STOPS_MOVEMENT = printed(
        "hirogen.wall.stops-movement",
        "Neither pieces nor objects can be moved through a wall.",
    )
    WALL_DIAGONALS = ruling(
        "hirogen.wall.diagonals",
        "The rulebook does not cover corners. A diagonal is open if you could go round the corner on at least one "
        "side without crossing a wall, whatever is on the square there. With wall_corners=either-route both sides "
        "must be clear of walls.",
    )
    WALL_STOPS_ATTACKS = printed(
        "hirogen.wall.stops-attacks",
        "A wall between a Hirogen and a piece prevents the attack.",
    )
    WIN_EXIT = ruling(
        "hirogen.win.exit",
        "Green is the way out of the holodeck, so a piece that steps there takes no further part.",
    )
    WIN_ALL_HOME = printed(
        "hirogen.win.all-home",
        "You win by being first to bring every one of your pieces to green.",
    )
    WIN_IMMEDIATE = ruling(
        "hirogen.win.immediate",
        "A win stops play on the spot, before any teleport or attack. A game that is won or drawn accepts no more "
        "actions.",
    )
    WIN_ROUND_LIMIT = ruling(
        "hirogen.win.round-limit",
        "Players could hold each other back without end, so play stops after round_limit rounds. The player whose "
        "pieces are the fewest steps from green, in all and whatever is in their way, then wins. A tie is a draw.",
        since=2,
        earlier={
            1: "Players could hold each other back without end, so the game is a draw once round_limit rounds have "
            "been played with no winner.",
        },
    )
    WIN_RESIGN = supplied(
        "hirogen.win.resign",
        "A player may resign at any time, and never wins. Their pieces leave, the objects in their quadrant go back "
        "to the supply, and the quadrant is closed. Their turn ends with no effects, and a transfer that can no "
        "longer be finished lapses. The last player left wins.",
    )
