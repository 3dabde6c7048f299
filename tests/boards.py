"""Custom components at the edges of what each game's schema allows."""

from tabletop_referee.registry import GAMES
from tests.playing import as_data

FLAVOURS = ["bubblegum", "teal", "red", "x" * 30]


def _usual(game):
    boards = GAMES[game].boards
    return as_data(boards.components(boards.names[0]))


def track(spaces, colours=FLAVOURS, named_every=7):
    laid = [{"terrain": colours[number % len(colours)]} for number in range(spaces)]
    for number in range(0, spaces, named_every):
        laid[number]["name"] = f"a-rather-long-name-for-space-{number + 1}"
    if spaces > 20:
        laid[4]["shortcut"], laid[8]["shortcut"] = 7, spaces
    return {"track": laid, "deck": [{"terrain": colours[0], "copies": 5}]}


def jungle(columns, rows):
    symbols = "1234PE".ljust(columns * rows, "J")
    return _usual("chopper") | {"rows": [symbols[row * columns : (row + 1) * columns] for row in range(rows)]}


def rink(columns, rows):
    starts = [[{"at": "A1", "facing": "west"}, {"at": "B1", "facing": "east"}]]
    return _usual("hamsters") | {"rows": ["." * columns] * rows, "starts": starts}


def holodeck(columns, rows):
    symbols = "WW".ljust(columns * rows - 1, ".") + "G"
    return _usual("hirogen") | {"rows": [symbols[row * columns : (row + 1) * columns] for row in range(rows)]}


def station(columns, rows):
    floor = ["1234AvmehsR".ljust(columns, "."), *["#####".ljust(columns, ".")] * (rows - 1)]
    return _usual("xenohunters") | {"rows": floor, "rooms": []}


SMALL = {
    "two spaces": ("candyland", track, (2,)),
    "odd colours": ("candyland", track, (45, [f"tint-{number}" for number in range(30)], 1)),
    "a column of jungle": ("chopper", jungle, (1, 6)),
    "a row of jungle": ("chopper", jungle, (40, 1)),
    "two hexes of ice": ("hamsters", rink, (2, 1)),
    "a corridor": ("hirogen", holodeck, (1, 5)),
    "a row of squares": ("xenohunters", station, (11, 1)),
}
LARGEST = {
    "the longest track": ("candyland", track, (2000, [f"tint-{number}" for number in range(2000)], 1)),
    "the largest jungle": ("chopper", jungle, (100, 50)),
    "the largest rink": ("hamsters", rink, (60, 60)),
    "the largest holodeck": ("hirogen", holodeck, (26, 26)),
    "the largest station": ("xenohunters", station, (64, 64)),
}
