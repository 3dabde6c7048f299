"""The Station as one seat knows it, with the Ducts, the hunters' hands and the Xenos below."""

from collections.abc import Iterator

from tabletop_referee.drawing.frame import Heading, framed, on_mat, seats, victory
from tabletop_referee.drawing.layouts import SQUARE_SIDE, spread
from tabletop_referee.drawing.palette import DANGER, INK, WHITE
from tabletop_referee.drawing.panels import legend
from tabletop_referee.drawing.parts import badge
from tabletop_referee.drawing.svg import ORIGIN, Child, circle, moved
from tabletop_referee.engine.game import Sight
from tabletop_referee.engine.prose import counted, titled
from tabletop_referee.games.xenohunters.board import Board
from tabletop_referee.games.xenohunters.picture import roster
from tabletop_referee.games.xenohunters.picture.art import ART, MAT
from tabletop_referee.games.xenohunters.picture.pieces import Cast, things, trace
from tabletop_referee.games.xenohunters.picture.station import FITTINGS, centre_of, extent, station, uncovered
from tabletop_referee.games.xenohunters.position import Xenohunters, is_alive, is_hidden, whereabouts
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.state import (
    Character,
    Decision,
    JoinQuestion,
    LeaveQuestion,
    Piece,
    SenseQuestion,
    State,
    Table,
)
from tabletop_schemas.xenohunters.view import View


def picture(sight: Sight[View, Board]) -> str:
    view, layout = sight.view, sight.board.layout
    game, cast, box = _public_game(view, sight.board), Cast(view, sight.board), extent(layout)
    everything = list(things(cast))
    on_map = [thing for thing in everything if thing.place != DUCTS]
    placed = spread(on_map, lambda thing: thing.place, lambda name: centre_of(layout, name), SQUARE_SIDE)
    drawing = (
        station(view, layout, box),
        [thing.draw(at, scale=scale) for thing, at, scale in placed],
        uncovered(view, layout, (thing.place for thing in on_map)),
    )
    panels = (
        on_mat(drawing, box, MAT),
        roster.ducts_and_decks(cast, [thing for thing in everything if thing.place == DUCTS]),
        *roster.hunters(cast, game.to_act, game.winners),
        roster.xenos(cast),
        legend(_key(view, sight.board)),
    )
    return framed(Heading("Xenohunters", _progress(game), _status(game), sight.player), ART, panels)


def _public_game(view: View, board: Board) -> Xenohunters:
    """Enough of a game to say who is to act and who has won, which depends on who is alive but not on where."""
    characters = [
        Character(**{name: getattr(each, name) for name in Piece.__struct_fields__}) for each in view.characters
    ]
    for character in characters:
        character.at = DUCTS if is_alive(character) else None
    table = {name: getattr(view, name) for name in Table.__struct_fields__}
    return Xenohunters(State(**table, characters=characters), board)


def _progress(game: Xenohunters) -> str:
    state, limit = game.state, game.state.options.round_limit
    clock = ", meltdown" if game.meltdown else f" of {limit}" if limit else ""
    return f"Mission {game.board.mission}, round {state.round}{clock}"


def _status(game: Xenohunters) -> str:
    state, waiting = game.state, seats(game.to_act)
    if outcome := state.outcome:
        medal = f", {outcome.medal} medal" if outcome.medal else ""
        return f"{victory(game.winners)} ({outcome.ending.replace('-', ' ')}{medal})"
    if state.pending:
        return f"{waiting} to {_question(state.pending[0])}"
    if state.phase == "eggs":
        return f"{waiting} to place {counted(game.board.mission - len(state.eggs), 'egg')}"
    return f"{titled(state.phase)}' phase: {waiting} to act"


def _question(decision: Decision) -> str:
    if isinstance(decision, SenseQuestion):
        return f"say where {titled(decision.character)} is"
    if isinstance(decision, LeaveQuestion):
        return f"allow or deny the egg {whereabouts(decision.egg)}"
    if isinstance(decision, JoinQuestion):
        return f"join or decline the brood {whereabouts(decision.egg)}"
    return "choose a side"


def _key(view: View, board: Board) -> Iterator[tuple[Child, str]]:
    """Only what is on show, or the legend would outgrow the map."""
    present = set(board.layout.symbols.values())
    for symbol, fitting in FITTINGS.items():
        if symbol in present:
            scale = 1.25 if symbol in "+AR" else 1.7
            ground = circle(0, 0, 29, WHITE, opacity=0.7) if symbol == "C" else None
            yield (ground, ART(fitting, scale=scale)), "Warp Console" if symbol == "W" else fitting.title()
    characters = view.characters
    markers: list[tuple[object, Child, str]] = [
        (view.eggs, ART("egg", scale=1.45), "Egg"),
        (view.bombs, ART("bomb", scale=1.5), "Bomb"),
        (view.seals, (ART("seal", scale=1.25), badge(6, 0, 0, INK, 15)), "Seal and its health"),
        (view.burning, ART("fire", scale=1.5), "Fire"),
        (set(view.destroyed) - set(view.burning), ART("rubble", scale=1.7), "Destroyed"),
        (any(map(is_hidden, characters)), ART("hidden", scale=2.7), "Hidden"),
        (
            any(each.last_seen and not each.at for each in characters),
            moved(ORIGIN, trace("", WHITE), scale=1.4),
            "Last seen",
        ),
        (any(each.damage and each.at for each in characters), badge(1, 0, 0, DANGER, 22), "Damage"),
        (view.phase == "xenos" and not view.outcome, ART("action", scale=3), "Actions"),
    ]
    yield from ((glyph, meaning) for shown, glyph, meaning in markers if shown)
