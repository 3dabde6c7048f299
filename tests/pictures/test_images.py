"""PNGs, read back pixel by pixel."""

import json
from collections import Counter
from io import BytesIO
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from PIL import Image, ImageColor

from tabletop_referee.cli.main import main
from tabletop_referee.drawing import png
from tabletop_referee.drawing.images import image
from tabletop_referee.drawing.layout import layout_for
from tabletop_referee.drawing.lettering import text
from tabletop_referee.drawing.svg import element
from tabletop_referee.drawing.typefaces import set_in_their_fonts
from tabletop_referee.engine.referee import DEFAULT_PLAYERS
from tabletop_referee.registry import GAMES
from tests.boards import LARGEST, SMALL, jungle
from tests.pictures.reading import cells, parsed, pieces, words
from tests.playing import as_data, new_state, playout, started

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

QUICK = ("candyland", "rulebook")
# Only the holodeck grows with the table.
BOARDS = [
    pytest.param(
        game, board, seats, id=f"{game.id}-{board}-{seats}", marks=[] if (game.id, board) == QUICK else pytest.mark.slow
    )
    for game in GAMES.values()
    for board in game.boards.names
    for seats in ((3, 4, 8) if game.id == "hirogen" else [game.usual_players])
]


def opened(data):
    return Image.open(BytesIO(data), formats=["PNG"]).convert("RGB")


def cell_map(svg):
    """The board with nothing but its cells' outlines, each in a colour that is its number. resvg places them."""
    root = parsed(svg)
    outlines = {node[1]: number for number, node in enumerate(cells(root), 1)}
    for parent in list(root.iter()):
        parent[:] = [node for node in parent if node.tag == "g" or node in outlines]
    for outline, number in outlines.items():
        outline.attrib |= {"fill": f"#{number:06x}", "fill-opacity": "1", "stroke": "none"}
    root.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "shape-rendering": "crispEdges"}
    return opened(png.rasterised(ElementTree.tostring(root, encoding="unicode"), "black"))


def test_the_image_s_version_follows_the_board_and_not_its_pieces(client):
    def version(state):
        return client.post("/v1/games/chopper/layout", json={"state": state}).json["image_version"]

    state = new_state("chopper", players=["red", "blue"])
    move = {"player": "blue", "type": "move", "to": "H8"}
    moved = client.post("/v1/games/chopper/adjudicate", json={"state": state, "action": move}).json["state"]
    assert version(state) == version(moved) != version(new_state("chopper", board="large"))


@pytest.mark.parametrize(("game", "board", "seats"), BOARDS)
def test_every_cell_is_where_the_layout_says_on_board_png(client, game, board, seats):
    state = new_state(game.id, board=board, players=list(DEFAULT_PLAYERS[:seats]))
    layout = client.post(f"/v1/games/{game.id}/layout", json={"state": state}).json
    svg = client.post(f"/v1/games/{game.id}/render", json={"state": state, "part": "empty-board"}).data
    reply = client.get(f"/v1/games/{game.id}/board.png?board={board}&players={seats}")
    assert reply.content_type == "image/png"
    real, owners = opened(reply.data), cell_map(svg)
    assert real.size == owners.size == (layout["width"], layout["height"])
    assert layout["cells"]
    for number, (cell, node) in enumerate(zip(layout["cells"], cells(parsed(svg)), strict=True), 1):
        x, y, own = cell["x"], cell["y"], tuple(number.to_bytes(3))
        assert {owners.getpixel((x + across, y + down)) for across in (-3, 0, 3) for down in (-3, 0, 3)} == {own}
        if not cell.get("edge"):
            # Whatever is stamped on a cell, its own colour shows on board.png at the pixels that the map gives it.
            near = ((x + across, y + down) for across in range(-66, 67, 6) for down in range(-66, 67, 6))
            shown = Counter(real.getpixel(at) for at in near if _within(real, at) and owners.getpixel(at) == own)
            assert shown[ImageColor.getrgb(node[1].get("fill"))] > shown.total() / 12, cell


def _within(picture, at):
    return 0 <= at[0] < picture.width and 0 <= at[1] < picture.height


@every_game
def test_the_empty_board_shows_nothing_of_the_game_or_its_players(game):
    def drawing(position, player):
        root = parsed(image(game, position, player, "svg", "empty-board"))
        # Titles, data, and groups with nothing left in them, draw nothing.
        shapes = (node for node in root.find("g[@data-part]").iter() if node.tag not in ("title", "g"))
        assert not root.findall(".//*[@display]")
        return [(node.tag, node.attrib, node.text) for node in shapes]

    names = [f"somebody {seat}" for seat in range(game.usual_players)]
    steps = list(playout(game, {"players": names}, steps=45, skill=0.8))
    opening = drawing(started(game).position, None)
    for step in steps[1 :: len(steps) // 3]:
        assert drawing(step.position, (step.position.to_act or names)[0]) == opening


def test_a_png_has_its_text_and_follows_the_view(client):
    state = new_state("xenohunters") | {"phase": "hunters", "eggs": ["F3"]}

    def drawn(alien_at, player):
        next(each for each in state["characters"] if each["id"] == "alien").update(at=alien_at)
        reply = client.post("/v1/games/xenohunters/render", json={"state": state, "player": player, "format": "png"})
        assert reply.content_type == "image/png"
        return reply.data

    hunters = drawn("J10", "blue")
    assert hunters == drawn("J11", "blue")
    assert opened(hunters).width == 1200
    status = opened(hunters).crop((20, 65, 400, 100))
    assert {colour: count for count, colour in status.getcolors(100_000)}[0xFF, 0xC8, 0x3D] > 500


# Each pair has as many letters, of the same widths, so as boxes the two would be one picture.
NAMES = ["王伟 王威", "𠮷 𠀋"]
NAMES += ["たろう じろう", "철수 영희", "علي عمر", "किशन मिलन", "สมชาย สมพรง", "🐹 🐸", "ᏣᎳ ᎩᏌ"]


@pytest.mark.parametrize("pair", NAMES)
def test_names_in_any_script_differ_in_a_png(pair):
    def drawn(name):
        line = text(f"Seen by {name}.", 0, 15, 20, "red")
        root = ElementTree.fromstring(element("svg", line, width=200, height=30))
        set_in_their_fonts(root)
        root.set("xmlns", "http://www.w3.org/2000/svg")
        return png.rasterised(ElementTree.tostring(root, encoding="unicode"), "white")

    one, other = pair.split()
    assert drawn(one) != drawn(other)


def test_a_games_png_tells_two_arabic_names_apart():
    game = GAMES["candyland"]
    one, other = (started(game, {"players": [name, "bo"]}).position for name in ("علي", "عمر"))
    one, other = (opened(image(game, each, None, "png")).crop((20, 65, 400, 100)) for each in (one, other))
    assert one.tobytes() != other.tobytes()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "make", "size"), [LARGEST["the largest jungle"], SMALL["a row of jungle"]], ids=["largest", "a row"]
)
def test_a_png_of_any_board_is_bounded(name, make, size):
    game = GAMES[name]
    data = image(game, started(game, {"components": make(*size)}).position, None, "png", "board")
    assert max(opened(data).size) == 2048
    assert len(data) < 3_000_000


def test_a_png_that_takes_too_long_is_refused(client, monkeypatch):
    monkeypatch.setattr(png, "_LONGEST_SECONDS", 0.001)
    reply = client.post("/v1/games/candyland/render", json={"state": new_state("candyland"), "format": "png"})
    assert reply.json["code"] == "too-complex"


@pytest.mark.parametrize(
    ("query", "status", "said"),
    [("board=smal", 404, "small"), ("players=9", 404, "2 to 5 players, not 9"), ("players=red", 422, "/players")],
)
def test_board_png_names_what_is_wrong(client, query, status, said):
    reply = client.get(f"/v1/games/chopper/board.png?{query}")
    assert (reply.status_code, said in reply.text) == (status, True)


def test_a_game_without_a_board_has_no_cells_and_a_plain_mat(monkeypatch):
    game = GAMES["candyland"]
    monkeypatch.setattr(game, "picture", None)
    monkeypatch.setattr(game, "scene", None)
    position = started(game).position
    layout = layout_for(game, position, "red")
    assert layout.cells == []
    assert opened(image(game, position, None, "png", "empty-board")).size == (layout.width, layout.height)


def render(*arguments):
    return CliRunner().invoke(main, ["render", *map(str, arguments)])


def test_the_command_draws_components_or_a_state_in_the_format_that_the_name_says(tmp_path):
    (tmp_path / "map.json").write_text(json.dumps(jungle(3, 2)))
    assert render("chopper", "--components", tmp_path / "map.json", "--out", tmp_path / "map.PNG").exit_code == 0
    assert opened((tmp_path / "map.PNG").read_bytes()).width == 1200

    (tmp_path / "reply.json").write_text(json.dumps({"state": new_state("hamsters") | {"game": " Hamsters"}}))
    out = tmp_path / "state.svg"
    assert render("hamsters", "--state", tmp_path / "reply.json", "--player", "blue ", "--out", out).exit_code == 0
    root = parsed(out.read_bytes())
    assert "Seen by blue" in words(root)
    assert {"red", "blue"} <= set(pieces(root))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("chopper --out x.gif", "must end in .png, .svg or .txt"),
        ("chopper --out nowhere/x.svg", "cannot be written"),
        ("chopper --out x.svg --player Red", '"Red" is not at this table'),
        ("chopper --out x.svg --state state.json --board small", "leave out"),
        ("chopper --out x.svg --state missing.json", "No such file"),
        ("hamsters --out x.svg --state state.json", 'a state of "chopper"'),
        ("chopper --out x.svg --state state.json", "state.json:1: /figures/0/at"),
    ],
)
def test_the_command_names_what_is_wrong_and_writes_nothing(tmp_path, monkeypatch, arguments, said):
    monkeypatch.chdir(tmp_path)
    state = as_data(started(GAMES["chopper"]).position.state)
    state["figures"][0]["at"] = "Z99"
    (tmp_path / "state.json").write_text(json.dumps(state))
    result = render(*arguments.split())
    assert (result.exit_code, said in result.output) == (2, True), result.output
    assert [path.name for path in tmp_path.iterdir()] == ["state.json"]
