"""The panels under the map: the Ducts and decks, the hunters' cards and the Xenos."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tabletop_referee.drawing.lettering import fitted, text, width_of
from tabletop_referee.drawing.palette import CHALK, INK, PAPER, WHITE, mixed
from tabletop_referee.drawing.panels import GAP, WIDTH, Card, Item, Panel, cards, hearts, tray
from tabletop_referee.drawing.parts import cell, decoration, piece
from tabletop_referee.drawing.svg import ORIGIN, Child, Markup, Point, group, joined, line, moved, rect
from tabletop_referee.engine.prose import counted
from tabletop_referee.games.xenohunters.board import title_of
from tabletop_referee.games.xenohunters.layout import DUCTS_ROOM
from tabletop_referee.games.xenohunters.picture.art import ART, BLAZE, DECKS, HULL, HULL_EDGE, RUIN
from tabletop_referee.games.xenohunters.picture.pieces import Cast, Thing, health_of
from tabletop_referee.games.xenohunters.picture.station import fate
from tabletop_referee.games.xenohunters.position import is_alive, is_hidden
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.view import SeenCharacter

_DUCTS_WIDTH = 470
_DUCTS_LABEL = 118
_IN_A_ROW = 8
_PITCH = 43
_XENO_WIDTH = 160
_CROSS = line("M-13-13 13 13M13-13-13 13", WHITE, 4)


def ducts_and_decks(cast: Cast, inside: Sequence[Thing]) -> Panel:
    lost = fate(cast.view, [DUCTS_ROOM])
    height = (max(len(inside) - 1, 0) // _IN_A_ROW + 1) * _PITCH + 6
    ground = {"fire": BLAZE, "rubble": RUIN}.get(lost, HULL)
    outline = rect(0, 0, _DUCTS_WIDTH, height, ground, rx=10, stroke=HULL_EDGE, stroke_width=2)
    label = ART(lost or "vent", Point(26, 24)), text("DUCTS", 49, 24, 16, PAPER, True)
    drawn = [cell(DUCTS, "The Ducts, destroyed" if lost else "The Ducts", ORIGIN, outline, label)]
    for index, thing in enumerate(inside):
        row, column = divmod(index, _IN_A_ROW)
        drawn.append(thing.draw(Point(_DUCTS_LABEL + (column + 0.5) * _PITCH, 3 + (row + 0.5) * _PITCH), scale=0.88))
    return Panel(joined((drawn, decoration(_decks(cast)))), height)


def _decks(cast: Cast) -> Iterator[Markup]:
    left = _DUCTS_WIDTH + 2 * GAP
    yield text("Decks", left, 24, 15, PAPER, True)
    for index, deck in enumerate(cast.view.decks):
        x = left + 66 + index * (WIDTH - left - 52) / 4
        yield ART(deck.id, Point(x, 24), 0.85)
        yield text(deck.size, x + 16, 24, 16, PAPER, True)


def hunters(cast: Cast, to_act: Sequence[str], winners: Sequence[str]) -> list[Panel]:
    shown = [_hunter(cast, each, to_act, winners) for each in cast.view.characters if each.kind == "hunter"]
    return [cards(shown)] if shown else []


def _hunter(cast: Cast, hunter: SeenCharacter, to_act: Sequence[str], winners: Sequence[str]) -> Card:
    alive, outcome = is_alive(hunter), cast.view.outcome
    whereabouts = "Warped away" if outcome and hunter.id in outcome.escaped else _whereabouts(hunter)
    facts = {
        whereabouts: True,
        counted(hunter.actions, "action"): alive and cast.view.phase == "hunters" and not outcome,
        f"armour {hunter.armour}": hunter.armour,
        "focused": hunter.focused,
        "boosted": hunter.boosted,
    }
    acting = alive and hunter.player in to_act and hunter.actions and cast.view.phase == "hunters"
    return Card(
        emblem=_emblem(cast, hunter, ORIGIN, 0.95),
        title=cast.name(hunter),
        subtitle=hunter.player,
        health=(health_of(hunter), hunter.health),
        lines=[", ".join(fact for fact, holds in facts.items() if holds)],
        items=list(_hand(cast, hunter)),
        flag="to act" if acting else "winner" if hunter.player in winners else "",
        out=not alive,
    )


def _whereabouts(character: SeenCharacter) -> str:
    if not character.at:
        return character.status.capitalize()
    place = "Ducts" if character.at == DUCTS else character.at
    return f"Hidden: {place}" if is_hidden(character) else f"In {place}" if character.at == DUCTS else f"On {place}"


def _emblem(cast: Cast, character: SeenCharacter, at: Point, scale: float) -> Markup:
    """A character that is not on the map can still be named in an action, so its emblem is the piece."""
    if character.at:
        return decoration(moved(at, cast.token(character), scale=scale))
    token: Child = cast.token(character)
    if is_hidden(character):
        token = token, decoration(ART("hidden", Point(-15, -15)))
    else:
        token = group(token, opacity=0.45), decoration(_CROSS) if character.status == "dead" else None
    return piece(character.id, cast.described(character), at, token, player=character.player, scale=scale)


def _hand(cast: Cast, hunter: SeenCharacter) -> Iterator[Item]:
    for name, count in Counter(hunter.hand).items():
        card, times = cast.board.cards[name], f" \N{MULTIPLICATION SIGN}{count}" if count > 1 else ""
        words = fitted(title_of(card), 140 - width_of(times, 14), 14) + times
        width, colour = width_of(words, 14) + 28, DECKS[card.deck]
        face = rect(0, -11, width, 22, mixed(colour, WHITE, 0.82), rx=5, stroke=colour, stroke_width=1.2)
        marks = decoration(ART(card.deck, Point(11, 0), 0.58), text(words, 23, 0, 14, INK))
        figures = (f"amount {card.amount}" if card.amount else "", f"range {card.range}" if card.range else "")
        title = f"{title_of(card)}: {', '.join(filter(None, (card.effect, *figures, card.noise)))}"
        yield Item(piece(name, title, ORIGIN, face, marks, player=hunter.player, data_holder=hunter.id), width)
    if unseen := hunter.hand_size - len(hunter.hand):
        words = f"{counted(unseen, 'card')}, face down"
        width = width_of(words, 14) + 14
        yield Item(decoration(rect(0, -11, width, 22, HULL, rx=5), text(words, 7, 0, 14, PAPER)), width)


def xenos(cast: Cast) -> Panel:
    return tray("Xenos", (_xeno(cast, each) for each in cast.view.characters if each.kind != "hunter"), 44)


def _xeno(cast: Cast, xeno: SeenCharacter) -> Item:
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
    return Item(joined((_emblem(cast, xeno, Point(18, 0), 0.82), decoration(marks))), _XENO_WIDTH)
