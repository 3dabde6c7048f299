"""The holodeck race in the players' words."""

from collections.abc import Iterator

from tabletop_referee import Action, Sight
from tabletop_referee.toolkit import (
    Description,
    GlossaryEntry,
    Guide,
    Role,
    SeatRole,
    counted,
    listed,
    sentence,
    sentences,
)
from tabletop_schemas.hirogen.actions import STAY, Decide, Hop, Move, Place, Remove, Step
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.state import Obstacle, Piece, State

from .actions.effects import FLIPS_ON_BLUE, hunters_beside, shelter
from .actions.pieces import step_cost
from .board import WALLS, Board
from .position import MOVES_A_TURN, Quadrant, Race, name_of, noun

TOPICS = {
    "board": "Setting up",
    "piece": "Pieces",
    "object": "Objects",
    **{colour: f"{colour.title()} blocks" for colour in ("red", "black", "blue", "yellow", "brown")},
    "hunter": "Hirogen",
    "wall": "Walls",
}
_ON_CONTACT = {Kind.RED: "sending back", Kind.BLUE: "trapping", Kind.YELLOW: "stunning"}
_FATES = {
    Kind.RED: "goes back to the start",
    Kind.BLUE: "is trapped until the blue block is removed",
    Kind.YELLOW: "is stunned until the end of your next turn",
}


def describe(sight: Sight[State, Board], action: Action) -> Description:
    table = Race(sight.view, sight.board)
    match action:
        case Step():
            return _step(table, action)
        case Hop():
            return _grouped(f"Piece {action.piece} hops for free", "to", action.to)
        case Decide(answer=answer, piece=piece):
            if answer == STAY:
                return Description(label=f"Piece {piece} stays on {table.piece(piece or 0).at}")
            steps = counted(table.board.steps_to_green[answer], "step")
            return _grouped(f"Piece {piece} teleports", "to", f"{answer}, {steps} from the exit")
        case Place():
            return _place(table, action)
        case Move():
            return _move(table, action)
        case Remove():
            return _removal(table, action)
    left = table.state.moves_left
    warning = "You have not moved yet, and lose the whole turn." if left == MOVES_A_TURN else None
    return Description(label=f"End the turn with {counted(left, 'move')} unused", warning=warning)


def _grouped(group: str, link: str, choice: str, warning: str | None = None) -> Description:
    return Description(label=f"{group} {link} {choice}", warning=warning, group=group, choice=choice)


def _step(table: Race, step: Step) -> Description:
    quadrant, to = table.quadrant_of(step.player), step.to
    block, cost = quadrant.blocks.get(to), step_cost(quadrant, table.piece(step.piece).at, to)
    threats = [hunter for hunter in hunters_beside(quadrant, to) if not shelter(quadrant, to, hunter)]
    notes = [
        to,
        to == table.board.green and "out of the holodeck",
        block and f"onto the {noun(block)}",
        cost > 1 and "for both moves",
        threats and f"next to {'a' if len(threats) == 1 else len(threats)} Hirogen",
    ]
    warning = sentences(
        block in (Kind.BLUE, Kind.YELLOW) and f"Piece {step.piece} {_FATES[block]}.",
        threats
        and cost == table.state.moves_left
        and f"Your turn ends with piece {step.piece} open to attack. A hit sends it back to the start.",
    )
    choice = ", ".join(note for note in notes if isinstance(note, str))
    return _grouped(f"Piece {step.piece} steps", "to", choice, warning or None)


def _place(table: Race, place: Place) -> Description:
    quadrant, group = table.quadrant(place.quadrant), f"Place a {noun(place.kind)}"
    group += f" in {quadrant.owner}'s quadrant"
    if place.kind in WALLS:
        return _grouped(group, "between", place.where.replace("/", " and "))
    return _grouped(group, "on", place.where + _effect(quadrant, place.kind, place.where))


def _move(table: Race, move: Move) -> Description:
    obstacle, to = table.obstacle(move.object), str(move.to)
    quadrant, kind = table.quadrant(obstacle.quadrant), obstacle.kind
    choice = to + _effect(quadrant, kind, to)
    if kind == Kind.BLUE and (carried := quadrant.pieces_on(obstacle.at)):
        choice += f", carrying {_numbered(carried)}"
    own = quadrant.pieces_on(to) if quadrant.owner == move.player and kind in _FATES else []
    warning = sentences(*(f"Your own piece {piece.id} {_FATES[kind]}." for piece in own))
    return _grouped(f"Move {_called(table, obstacle, move.player)}", "to", choice, warning or None)


def _removal(table: Race, remove: Remove) -> Description:
    obstacle = table.obstacle(remove.object)
    choice = _called(table, obstacle, remove.player)
    is_own = obstacle.quadrant == table.number_of(remove.player)
    warning = None if is_own else "Your other move must then place it with a different opponent."
    return Description(label=f"Remove {choice}", warning=warning, group="Remove", choice=choice)


def _called(table: Race, obstacle: Obstacle, player: str) -> str:
    owner = table.state.players[obstacle.quadrant - 1]
    spot = f"between {obstacle.at.replace('/', ' and ')}" if obstacle.kind in WALLS else f"on {obstacle.at}"
    whose = "your" if owner == player else f"{owner}'s"
    return f"the {noun(obstacle.kind)} {spot} in {whose} quadrant"


def _effect(quadrant: Quadrant, kind: Kind, square: str) -> str:
    """What an object that arrives on a square does to the pieces there, or for a Hirogen to those next to it."""
    if kind == Kind.HIROGEN:
        hunter = Obstacle(id=kind, kind=kind, quadrant=quadrant.number, at=square)
        near = (piece for piece in quadrant.pieces if piece.at in quadrant.board.beside[square])
        verb, pieces = "threatening", [piece for piece in near if not shelter(quadrant, piece.at, hunter)]
    else:
        verb, pieces = _ON_CONTACT.get(kind, ""), quadrant.pieces_on(square)
    return f", {verb} {_numbered(pieces)}" if verb and pieces else ""


def _numbered(pieces: list[Piece]) -> str:
    return f"{'piece' if len(pieces) == 1 else 'pieces'} {listed(piece.id for piece in pieces)}"


def guide(sight: Sight[State, Board]) -> Guide:
    table = Race(sight.view, sight.board)
    options = table.state.options
    where = "your own quadrant" if options.effects_scope == "active-quadrant" else "every quadrant"
    at_the_limit = "the player with the fewest steps left wins" if table.rules_version >= 2 else "the game is a draw"
    return Guide(
        goal=sentences(
            f"Be the first to walk your {options.pieces_per_player} pieces to the green exit, {table.board.green}, "
            "while you fill the other quadrants with obstacles.",
            options.round_limit and f"After round {options.round_limit} {at_the_limit}.",
        ),
        roles=[Role(name="Racer", text="Has a quadrant to cross, and may meddle with all the others.")],
        seats=[_seat(table, player) for player in table.state.players],
        turn=[
            f"You have {MOVES_A_TURN} moves, in any mix.",
            "A move steps one of your pieces one square, straight or diagonally. A hop from white to white is free.",
            "Or it places an object in an opponent's quadrant, removes one from your own, or moves one within any.",
            "When the supply is out of a kind, nobody can place it until someone removes one."
            if options.empty_supply_removal == "own-quadrant"
            else "When the supply is out of a kind, a whole turn can take one from an opponent to another.",
            f"When your turn ends, yellow blocks teleport and then Hirogen attack, in {where}.",
        ],
        glossary=[*_pieces(table), *_objects(table), *_squares(table)],
        status=_status(table),
    )


def _seat(table: Race, player: str) -> SeatRole:
    pieces = [piece for piece in table.state.pieces if piece.player == player]
    plays = f"{_numbered(pieces)}, in quadrant {table.number_of(player)}"
    return SeatRole(role="Racer", plays=plays)


def _status(table: Race) -> str:
    state = table.state
    if state.pending:
        return f"{state.pending.player} decides on a teleport: the coin shows {state.pending.coin}."
    if state.transfer:
        return f"{state.turn} places the {noun(state.transfer.kind)} just taken."
    return f"{state.turn} has {counted(state.moves_left, 'move')} left."


def _pieces(table: Race) -> Iterator[GlossaryEntry]:
    for piece in table.state.pieces:
        steps = table.board.steps_to_green[piece.at]
        trapped = table.quadrant_of(piece.player).blocks.get(piece.at) == Kind.BLUE
        now = f"{name_of(piece)}, {counted(steps, 'step')} from the exit" if steps else f"{name_of(piece)}, out"
        is_ending = piece.stun == 1 and piece.player == table.state.turn
        stunned = f", stunned for {'this' if is_ending else 'its next'} turn"
        yield GlossaryEntry(
            term=f"Piece {piece.id}",
            topic="Pieces",
            text="Steps one square for a move, and never leaves its quadrant but by the exit.",
            now=now + ", trapped" * trapped + stunned * bool(piece.stun),
            pieces=[str(piece.id)],
        )


def _objects(table: Race) -> Iterator[GlossaryEntry]:
    options = table.state.options
    reach = "one square" if options.free_move_range == "one-step" else "to any plain square that walls leave open"
    corner = "both ways round the corner are" if options.wall_corners == "both-routes" else "either way round is"
    wall = f"Stops steps, objects and attacks, and a diagonal if {corner} walled. It cannot be moved."
    texts = {
        Kind.RED: "Moves one square, and sends the pieces there back to the start. It is safe to step on, and can be "
        "neither placed nor removed.",
        Kind.BLACK: "Nothing can enter its square. It cannot be moved.",
        Kind.BLUE: "Traps the pieces on it until it is removed. It slides up to 3 squares, round corners but never "
        "diagonally, and carries them along.",
        Kind.YELLOW: "Stuns a piece on it for a turn, or until the block is moved or removed. With another one free, a "
        "coin at the end of the turn teleports the piece: toward the exit on heads, away on tails. "
        f"It moves {reach}.",
        Kind.BROWN: "A step onto or off it takes both moves, but no Hirogen attacks a piece on it. It cannot be moved.",
        Kind.HIROGEN: "At the end of the turn it attacks each piece on a square that shares a side with its own. Heads "
        f"sends the piece back to the start: 1 chance in 2, or {2**FLIPS_ON_BLUE - 1} in {2**FLIPS_ON_BLUE} on a blue "
        f"block. It moves {reach}.",
        Kind.VERTICAL_WALL: wall,
        Kind.HORIZONTAL_WALL: wall,
    }
    for kind, text in texts.items():
        yield GlossaryEntry(
            term=sentence(noun(kind)),
            topic="Objects",
            text=text
            if kind == Kind.RED
            else f"{text} The game has {table.board.stock(kind, len(table.state.players))}.",
            now=None if kind == Kind.RED else f"{table.in_supply(kind)} in the supply",
            pieces=[kind.value, *(obstacle.id for obstacle in table.state.objects if obstacle.kind == kind)],
        )


def _squares(table: Race) -> Iterator[GlossaryEntry]:
    board = table.board
    white = f"Pieces start on {board.start}, and are sent back there. They hop between white squares for free, and "
    for term, text, cells in (
        ("White square", white + "Hirogen leave them alone there.", board.whites),
        ("Plain square", "Pieces cross it, and objects may stand on it.", board.plain),
        ("Green exit", "A piece that steps here is out of the holodeck for good.", [board.green]),
        ("Edge", "A wall may stand here, between two squares.", board.edges),
    ):
        yield GlossaryEntry(term=term, topic="Squares", text=text, cells=list(cells))
