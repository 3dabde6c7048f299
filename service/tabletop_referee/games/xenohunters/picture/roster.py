"""The panels under the map: the hunters' sheets, the Xenos and the decks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tabletop_referee.drawing.lettering import fitted, text, width_of
from tabletop_referee.drawing.palette import CHALK, INK, PAPER, WHITE, mixed
from tabletop_referee.drawing.panels import hearts, labelled
from tabletop_referee.drawing.parts import decoration
from tabletop_referee.drawing.svg import ORIGIN, Child, Point, group, line, moved, rect
from tabletop_referee.scene import Look, Piece, Sheet, Tray
from tabletop_referee.toolkit import counted, titled
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.view import SeenCharacter, SeenDeck

from ..board import title_of
from ..position import is_alive, is_hidden, last_seen
from .art import ART, DECKS, HULL
from .pieces import Cast, health_of

_XENO_WIDTH = 160
_CROSS = line("M-13-13 13 13M13-13-13 13", WHITE, 4)


def decks(cast: Cast) -> Tray:
    return Tray("Decks", list(map(_deck, cast.view.decks)), 30)


def _deck(deck: SeenDeck) -> Piece:
    item = labelled(ART(deck.id, scale=1.8), f"{titled(deck.id)} {deck.size}", PAPER)
    label = f"{titled(deck.id)}: {counted(deck.size, 'card')}"
    return Piece("", kind="note", label=label, look=Look([item.markup], width=item.width + 12))


def hunters(cast: Cast, to_act: Sequence[str], winners: Sequence[str]) -> list[Sheet]:
    return [_hunter(cast, each, to_act, winners) for each in cast.view.characters if each.kind == "hunter"]


def _hunter(cast: Cast, hunter: SeenCharacter, to_act: Sequence[str], winners: Sequence[str]) -> Sheet:
    alive, outcome, sheet = is_alive(hunter), cast.view.outcome, cast.sheet(hunter)
    whereabouts = "Warped away" if outcome and hunter.id in outcome.escaped else _whereabouts(hunter)
    facts = {
        whereabouts: True,
        last_seen(hunter.last_seen): hunter.at and hunter.last_seen,
        counted(hunter.actions, "action"): alive and cast.view.phase == "hunters" and not outcome,
        f"armour {hunter.armour}": hunter.armour,
        "focused": hunter.focused,
        "boosted": hunter.boosted,
    }
    acting = alive and hunter.player in to_act and hunter.actions and cast.view.phase == "hunters"
    return Sheet(
        figure=cast.piece(hunter),
        emblem=moved(ORIGIN, _emblem(cast, hunter), scale=0.95),
        title=cast.name(hunter),
        subtitle=hunter.player,
        health=(health_of(hunter), hunter.health),
        lines=[
            f"Aim {sheet.aim}+, Speed {sheet.speed}, Carry {sheet.carry}",
            ", ".join(fact for fact, holds in facts.items() if holds),
        ],
        pieces=list(_hand(cast, hunter)),
        flag="to act" if acting else "winner" if hunter.player in winners else "",
        out=not alive,
    )


def _whereabouts(character: SeenCharacter) -> str:
    if not character.at:
        return character.status.capitalize()
    place = "Ducts" if character.at == DUCTS else character.at
    return f"Hidden: {place}" if is_hidden(character) else f"In {place}" if character.at == DUCTS else f"On {place}"


def _emblem(cast: Cast, character: SeenCharacter) -> Child:
    token = cast.token(character)
    if character.at:
        return token
    if is_hidden(character):
        return token, decoration(ART("hidden", Point(-15, -15)))
    return group(token, opacity=0.45), decoration(_CROSS) if character.status == "dead" else None


def _hand(cast: Cast, hunter: SeenCharacter) -> Iterator[Piece]:
    for name, count in Counter(hunter.hand).items():
        card, times = cast.board.cards[name], f" \N{MULTIPLICATION SIGN}{count}" if count > 1 else ""
        words = fitted(title_of(card), 140 - width_of(times, 14), 14) + times
        width, colour = width_of(words, 14) + 28, DECKS[card.deck]
        face = rect(0, -11, width, 22, mixed(colour, WHITE, 0.82), rx=5, stroke=colour, stroke_width=1.2)
        marks = decoration(ART(card.deck, Point(11, 0), 0.58), text(words, 23, 0, 14, INK))
        label, look = title_of(card) + times, Look((face, marks), width=width)
        yield Piece(name, kind="card", label=label, colour=colour, player=hunter.player, holder=hunter.id, look=look)
    if unseen := hunter.hand_size - len(hunter.hand):
        words = f"{counted(unseen, 'card')}, face down"
        width = width_of(words, 14) + 14
        back = rect(0, -11, width, 22, HULL, rx=5), text(words, 7, 0, 14, PAPER)
        yield Piece(
            "unseen",
            kind="card",
            label=words,
            face_down=unseen,
            holder=hunter.id,
            player=hunter.player,
            colour=HULL,
            look=Look(back, width=width),
        )


def xenos(cast: Cast) -> Tray:
    return Tray("Xenos", [_xeno(cast, each) for each in cast.view.characters if each.kind != "hunter"], 44)


def _xeno(cast: Cast, xeno: SeenCharacter) -> Piece:
    name = cast.name(xeno).replace(" Spawn", "")
    room = _XENO_WIDTH - 48 - width_of(name, 15, True)
    left = health_of(xeno)
    marks = [
        text(name, 42, -9, 15, PAPER, True),
        text(fitted(xeno.player, room, 14), _XENO_WIDTH - room, -9, 14, CHALK),
    ]
    if is_alive(xeno):
        marks += [moved(Point(41, 10), hearts(1, 1, _XENO_WIDTH)), text(f"{left}/{xeno.health}", 61, 10, 14, PAPER)]
    else:
        marks.append(text(xeno.status, 42, 10, 14, CHALK))
    if cast.view.phase == "xenos" and not cast.view.outcome and xeno.actions:
        marks += [ART("action", Point(120, 10)), text(xeno.actions, 129, 10, 14, PAPER)]
    ground = rect(0, -20, _XENO_WIDTH, 40, WHITE, fill_opacity=0)
    look = Look((ground, decoration(moved(Point(18, 0), _emblem(cast, xeno), scale=0.82), marks)), width=_XENO_WIDTH)
    # One that is not on the map can still be named in an action, so then this is the piece.
    return replace(cast.piece(xeno), on=None, kind="note" if xeno.at else "piece", look=look)
