"""Each hamster's figure, and its sheet under the rink."""

from collections import Counter
from collections.abc import Iterator

from tabletop_referee import Sight
from tabletop_referee.drawing.geometry import hex_centre, polar
from tabletop_referee.drawing.lettering import centred
from tabletop_referee.drawing.palette import INK, ink_on, seat_colours
from tabletop_referee.drawing.panels import labelled
from tabletop_referee.drawing.parts import decoration
from tabletop_referee.drawing.svg import Child, Point, circle, group, line, moved
from tabletop_referee.scene import Look, Piece, Sheet
from tabletop_referee.toolkit import Hex, counted, listed, sentence, spaced
from tabletop_schemas.hamsters.actions import Answer, Fire, Program
from tabletop_schemas.hamsters.components import PowerUp
from tabletop_schemas.hamsters.state import HIT_POINTS, Hamster, View

from ..board import Board
from ..position import turning_allowance
from ..vectors import as_hex, motion
from .art import ART

_CROSS = line("M-14-14 14 14M14-14-14 14", INK, 4)


class Roster:
    """A view, with its seats' colours and numbers."""

    def __init__(self, sight: Sight[View, Board]) -> None:
        self.view, self.board, self.waiting, self.winners = sight.view, sight.board, sight.to_act, sight.winners
        self.on_ice = [hamster for hamster in self.view.hamsters if hamster.status == "alive"]
        self.colours = seat_colours(self.view.players)

    def centre(self, name: str) -> Point:
        return hex_centre(Hex.named(name))

    def seat(self, player: str) -> int:
        return self.view.players.index(player) + 1


def figure_of(roster: Roster, hamster: Hamster, turn: float) -> Child:
    colour, back = roster.colours[hamster.player], polar(-5, turn)
    body = circle(*back, 17, colour, stroke=INK, stroke_width=1.5)
    return body, decoration(ART("head", turn=turn), centred(roster.seat(hamster.player), *back, 17, ink_on(colour)))


def piece_of(roster: Roster, hamster: Hamster) -> Piece:
    player, at = hamster.player, None if hamster.status == "dead" else hamster.at
    return Piece(
        player, on=at, player=player, label=player, colour=roster.colours[player], sign=str(roster.seat(player))
    )


def sheet_of(roster: Roster, hamster: Hamster) -> Sheet:
    player, dead = hamster.player, hamster.status == "dead"
    figure = moved(Point(0, 2), figure_of(roster, hamster, -90), scale=0.85)
    answered = player in roster.view.answered
    place = "Dead" if dead else f"{hamster.at}, ready" if answered else f"On {hamster.at}"
    return Sheet(
        figure=piece_of(roster, hamster),
        emblem=(group(figure, opacity=0.5), decoration(_CROSS)) if dead else figure,
        title=player,
        subtitle="Resigned" if player in roster.view.resigned else place,
        health=(hamster.hp, HIT_POINTS),
        lines=[
            *_condition(roster, hamster),
            *(
                _plan(answer)
                for answer in roster.view.answers
                if answer.player == player and isinstance(answer, Answer)
            ),
        ],
        pieces=[_held(kind, count) for kind, count in Counter(hamster.powerups).items()],
        flag=f"to {roster.view.phase}" if player in roster.waiting else "winner" if player in roster.winners else "",
        out=dead,
    )


def _condition(roster: Roster, hamster: Hamster) -> Iterator[str]:
    if hamster.points:
        yield counted(hamster.points, "point")
    if hamster.status != "alive":
        yield f"Died in turn {hamster.died_in}" if hamster.status == "dead" else "Fallen into a pit"
        return
    yield sentence(motion(as_hex(hamster.velocity)))
    if hamster.hurt_by:
        yield f"Hurt by {listed(hamster.hurt_by)}"
    if hamster.cooldown:
        yield f"Cooldown: {counted(hamster.cooldown, 'turn')}"
    if hamster.has_fought:
        yield "Has hurt another"
    if roster.view.phase in ("fire", "face"):
        sixths = turning_allowance(hamster.acceleration, roster.view.options.reorientation)
        yield f"May turn {60 * sixths}\N{DEGREE SIGN}"


def _plan(answer: Answer) -> str:
    if isinstance(answer, Program):
        push = f"{answer.size} {answer.direction}" if answer.direction else "brakes" if answer.brakes else "coast"
        plan = push + ", cleats" * answer.cleats + ", mine" * answer.drop_mine
    elif isinstance(answer, Fire):
        plan = "quad burst" if answer.quad else f"shoot {answer.target}" if answer.target else "hold fire"
    else:
        plan = f"face {answer.direction}" if answer.direction else "keep facing"
    return f"Secret: {plan}"


def _held(kind: PowerUp, count: int) -> Piece:
    words = spaced(kind) + (f" ({count})" if count > 1 else "")
    item = labelled(ART(kind, scale=1.7), words, INK, 14, 0.38)
    return Piece(
        kind, kind="note", label=words, term=sentence(spaced(kind)), look=Look([item.markup], width=item.width + 4)
    )
