"""Reads pictures back, and holds them to what a page relies on."""

import re
from xml.etree import ElementTree

from tabletop_referee.drawing.images import image

SHAPES = {"circle", "ellipse", "path", "rect"}
TAGS = SHAPES | {"svg", "title", "desc", "defs", "g", "use", "text"}


def parsed(svg):
    root = ElementTree.fromstring(svg)
    for node in root.iter():
        namespace, _, node.tag = node.tag.partition("}")
        assert namespace == "{http://www.w3.org/2000/svg"
    return root


def drawn(game, position, player=None):
    return parsed(image(game, position, player))


def cells(root):
    return root.findall(".//*[@data-cell]")


def pieces(root):
    return {node.get("data-piece"): node for node in root.findall(".//*[@data-piece]")}


def words(node):
    """What can be read without hovering."""
    return [text.text for text in node.iter("text") if text.text]


def stamps(node):
    """The names of the glyphs under a node."""
    return [use.get("href").partition("-")[2] for use in node.iter("use")]


def assert_fit_for_a_page(root, game):
    assert root.get("role")
    assert root.findtext("title") == game.name
    assert root.findtext("desc")
    assert re.fullmatch(r"0 0 800 \d+", root.get("viewBox"))

    ids = [node.get("id") for node in root.findall(".//*[@id]")]
    assert len(ids) == len(set(ids))
    assert all(name.startswith(f"{game.id}-") for name in ids)
    assert {use.get("href") for use in root.iter("use")} <= {f"#{name}" for name in ids}
    assert {node.tag for node in root.iter()} <= TAGS
    attributes = {name for node in root.iter() for name in node.attrib}
    assert not [name for name in attributes if name in ("style", "class") or name.startswith("on")]

    clickable = cells(root) + root.findall(".//*[@data-piece]")
    for node in clickable:
        assert node[0].tag == "title"
        assert node[0].text
    for node in cells(root):
        assert node[1].tag in SHAPES
        assert all(mark.get("pointer-events") == "none" for mark in node[2:])
    assert set(clickable) <= set(_reachable(root))

    assert len(cells(root.find("g[@data-part='board']"))) == len(cells(root))

    places = [(node.get("data-cell"), node.get("data-quadrant")) for node in cells(root)]
    assert len(places) == len(set(places))
    standing = {(node.get("data-at"), node.get("data-quadrant")) for node in root.findall(".//*[@data-at]")}
    assert standing <= set(places)


def _reachable(node):
    if node.get("pointer-events") != "none":
        yield node
        for child in node:
            yield from _reachable(child)
