"""The Station and the Ducts as one seat knows them, with the hunters' hands and the Xenos below."""

from collections.abc import Iterator

from tabletop_referee import Sight
from tabletop_referee.drawing.frame import seats, victory
from tabletop_referee.drawing.geometry import SQUARE_SIDE, spread
from tabletop_referee.drawing.palette import DANGER, INK, WHITE
from tabletop_referee.drawing.parts import badge
from tabletop_referee.drawing.svg import ORIGIN, Child, circle, moved
from tabletop_referee.scene import Artwork, Scene
from tabletop_referee.toolkit import counted, listed, titled
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.state import BroodQuestion, Decision, JoinQuestion, LeaveQuestion, SenseQuestion
from tabletop_schemas.xenohunters.view import View

from ..actions.bombs import next_to_burn
from ..board import Board
from ..position import is_hidden, whereabouts
from ..view import as_known
from . import roster
from .art import ART, MAT
from .pieces import Cast, things, trace
from .station import FITTINGS, centre_of, ducts, extent, hull, lost_rooms, squares, uncovered, with_ducts


def scene(sight: Sight[View, Board]) -> Scene:
    view, layout = sight.view, sight.board.layout
    cast, box = Cast(view, sight.board), extent(layout)
    everything = list(things(cast))
    on_map = [thing for thing in everything if thing.piece.on != DUCTS]
    taken = dict.fromkeys(str(thing.piece.on) for thing in on_map)
    spots = spread(on_map, lambda thing: str(thing.piece.on), lambda name: centre_of(layout, name), SQUARE_SIDE)
    strip, crawling = ducts(view, box, [thing for thing in everything if thing.piece.on == DUCTS])
    return Scene(
        [*squares(view, layout, taken), strip],
        [*lost_rooms(view, layout), *crawling, *(thing.placed(at, scale) for thing, at, scale in spots)],
        walled=True,
        progress=_progress(view, sight.board),
        status=_status(sight),
        sheets=roster.hunters(cast, sight.to_act, sight.winners),
        trays=[roster.xenos(cast), roster.decks(cast)],
        remarks=list(_remarks(view, sight.board)),
        artwork=Artwork(
            with_ducts(box),
            MAT,
            tallest=640,
            glyphs=ART,
            under_cells=hull(layout, box),
            over_pieces=uncovered(view, layout, taken),
            legend=list(_key(view, sight.board)),
        ),
    )


def _remarks(view: View, board: Board) -> Iterator[str]:
    is_spreading = view.burning and not view.outcome
    rooms = {
        "Burning": view.burning,
        "Destroyed": [room for room in view.destroyed if room not in view.burning],
        "The fire reaches, when this round ends": next_to_burn(as_known(view, board)) if is_spreading else [],
    }
    facts = {
        **{name: ", ".join(map(titled, each)) for name, each in rooms.items()},
        "Done for this phase": listed(view.done) if view.done else "",
        "Denied an egg in this phase": listed(view.denied) if view.denied else "",
        "Eggs laid": view.eggs_laid,
        "Brood": ", ".join(
            f"{each.id} {whereabouts(each.at) if each.at else 'to be placed'}"
            for question in view.pending[:1]
            if isinstance(question, BroodQuestion)
            for each in question.brood
        ),
    }
    return (f"{name}: {fact}." for name, fact in facts.items() if fact)


def _progress(view: View, board: Board) -> str:
    limit = view.options.round_limit
    clock = ", meltdown" if view.burning else f" of {limit}" if limit else ""
    return f"Mission {board.mission}, round {view.round}{clock}"


def _status(sight: Sight[View, Board]) -> str:
    view = sight.view
    if outcome := view.outcome:
        medal = f", {outcome.medal} medal" if outcome.medal else ""
        return f"{victory(sight.winners)} ({outcome.ending.replace('-', ' ')}{medal})"
    if not sight.to_act:
        return victory(sight.winners)
    waiting = seats(sight.to_act)
    if view.pending:
        return f"{waiting} to {_question(view.pending[0])}"
    if view.phase == "eggs":
        return f"{waiting} to place {counted(sight.board.mission - len(view.eggs), 'egg')}"
    return f"{titled(view.phase)}' phase: {waiting} to act"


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
