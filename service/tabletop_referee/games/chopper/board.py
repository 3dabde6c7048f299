"""The map and the character sheets, checked for sense and laid out for play."""

from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from tabletop_referee import Impossible
from tabletop_referee.toolkit import (
    Boards,
    Hex,
    counted,
    distances,
    flag,
    read_rows,
    require_distinct,
    rests_on,
    separately,
)
from tabletop_schemas.chopper.components import MAX_DROPS, Components, Marker, Sheet, Terrain

from .rules import Rule

SOLDIERS = 4
MAX_HEXES = 5000
# A move is searched for over every set of drops that it could use, and a Soldier can use one for each wound.
MAX_SOLDIER_WOUNDS = 5

_STARTS: tuple[Marker, ...] = ("start-1", "start-2", "start-3", "start-4", "predator")
_BARRED_ABILITIES = {"soldier": ("camouflage", "heal"), "predator": ("tracker", "mud", "claymores")}


@dataclass(frozen=True, eq=False)
class Board:
    hexes: dict[str, Hex]
    terrain: dict[str, Terrain]
    hexes_of: dict[Terrain, frozenset[str]]
    exits: dict[str, dict[str, int]]
    """Each hex's neighbours, with the heading of the step there: an index into `DIRECTIONS`."""
    to_evac: dict[str, int]
    """The fewest steps to an Evac hex, for every hex that has a way there."""
    starts: list[str]
    """Hexes 1 to 4, then P."""
    drops: list[str]
    sheets: dict[str, Sheet]
    """The Soldiers, then the Predator."""

    @property
    def predator(self) -> Sheet:
        return next(reversed(self.sheets.values()))

    @property
    def sapper(self) -> Sheet | None:
        """The Soldier who carries claymores."""
        return next((sheet for sheet in self.sheets.values() if sheet.claymores), None)

    @property
    def claymore_supply(self) -> int:
        return sum(sheet.claymores.count for sheet in self.sheets.values() if sheet.claymores)

    def distance(self, one: str, other: str) -> int:
        return self.hexes[one].distance(self.hexes[other])


def build(components: Components) -> Board:
    separately(_check_sheets, components.sheets)
    separately(_check_layout, components)
    legend = {entry.symbol: entry for entry in components.legend}
    symbols = {Hex.at(column, row): legend[text] for column, row, text in read_rows(components.rows, legend, "/rows")}
    if len(symbols) > MAX_HEXES:
        raise Impossible("/rows", f"A map has at most {MAX_HEXES} hexes, not {len(symbols)}.")

    names = {place: place.name for place in symbols}
    terrain = {names[place]: symbol.terrain for place, symbol in symbols.items()}
    exits = {
        name: {names[beside]: heading for heading, beside in enumerate(place.neighbours()) if beside in names}
        for place, name in names.items()
    }
    marked: dict[Marker, list[str]] = {marker: [] for marker in (*_STARTS, "drop")}
    for place, symbol in symbols.items():
        if symbol.marker:
            marked[symbol.marker].append(names[place])
    to_evac = distances((name for name, kind in terrain.items() if kind == "evac"), exits.__getitem__)
    _check_markers(marked, to_evac)

    return Board(
        hexes={name: place for place, name in names.items()},
        terrain=terrain,
        hexes_of={kind: frozenset(name for name in terrain if terrain[name] == kind) for kind in get_args(Terrain)},
        exits=exits,
        to_evac=to_evac,
        starts=[marked[marker][0] for marker in _STARTS],
        drops=marked["drop"],
        sheets={sheet.id: sheet for sheet in sorted(components.sheets, key=lambda sheet: sheet.side == "predator")},
    )


def _check_layout(components: Components) -> None:
    require_distinct((entry.symbol for entry in components.legend), "/legend/{}/symbol")
    for index, entry in enumerate(components.legend):
        if entry.marker == "drop" and entry.terrain != "jungle":
            reason = f"A drop lies in jungle, not {entry.terrain}."
            flag(f"/legend/{index}/terrain", reason, Rule.MEDICAL_IS_JUNGLE)
    # A symbol left out would silently shift the rest of its row.
    widths = [len(row.replace(" ", "")) for row in components.rows]
    for index, width in enumerate(widths):
        if width != widths[0]:
            reason = f"Row {index + 1} has {counted(width, 'symbol')} and row 1 has {widths[0]}. Write - for a gap."
            flag(f"/rows/{index}", reason)


def _check_markers(marked: dict[Marker, list[str]], to_evac: dict[str, int]) -> None:
    rests_on("/rows", "/legend/*/symbol")
    if not to_evac:
        flag("/rows", "The map has no Evac hex.", Rule.EVAC_TERRAIN)
    for marker in _STARTS:
        if len(cells := marked[marker]) != 1:
            flag("/rows", f"One hex must be marked {marker}, not {len(cells)}.", Rule.SETUP_START_HEXES)
        elif to_evac and cells[0] not in to_evac:
            flag("/rows", f"No way leads from {cells[0]} ({marker}) to an Evac hex.", Rule.SETUP_BOARD)
    if len(marked["drop"]) > MAX_DROPS:
        flag("/rows", f"A map has at most {MAX_DROPS} drops, not {len(marked['drop'])}.")


def _check_sheets(sheets: list[Sheet]) -> None:
    require_distinct((sheet.id for sheet in sheets), "/sheets/{}/id")
    require_distinct((sheet.name for sheet in sheets), "/sheets/{}/name")
    soldiers = sum(sheet.side == "soldier" for sheet in sheets)
    if (soldiers, len(sheets)) != (SOLDIERS, SOLDIERS + 1):
        found = f"{counted(soldiers, 'Soldier')} and {counted(len(sheets) - soldiers, 'Predator')}"
        flag("/sheets", f"A game has {SOLDIERS} Soldiers and 1 Predator, not {found}.", Rule.SETUP_ALL_FOUR)
    for index, sheet in enumerate(sheets):
        separately(_check_sheet, sheet, f"/sheets/{index}")
    sappers = [index for index, sheet in enumerate(sheets) if sheet.claymores and sheet.side == "soldier"]
    if len(sappers) > 1:
        flag(f"/sheets/{sappers[1]}/claymores", "Only one Soldier carries claymores.", Rule.SETUP_SHEETS)


def _check_sheet(sheet: Sheet, place: str) -> None:
    if not sheet.name.strip():
        flag(f"{place}/name", f"The sheet {sheet.id} needs a name.")
    for ability in _BARRED_ABILITIES[sheet.side]:
        if getattr(sheet, ability):
            reason = f"A {sheet.side.title()} cannot have {ability}: it is an ability of the other side."
            flag(f"{place}/{ability}", reason, Rule.SETUP_SHEETS)
    if sheet.side == "predator" and sheet.weapon.kind != "ranged":
        flag(f"{place}/weapon/kind", "The Predator's weapon is ranged, not splash.", Rule.ATTACK_KINDS)
    if sheet.side == "soldier" and sheet.wound_limit > MAX_SOLDIER_WOUNDS:
        reason = f"A Soldier's wound limit is at most {MAX_SOLDIER_WOUNDS}, not {sheet.wound_limit}."
        flag(f"{place}/wound_limit", reason)


def vet(components: Components, board: Board) -> None:
    for cell in board.drops:
        if cell not in board.to_evac:
            flag("/rows", f"No Soldier can reach the drop on {cell}.", Rule.SETUP_MEDICAL)
    for index, sheet in enumerate(components.sheets):
        for field, needed in (
            ("heal", sheet.heal),
            ("claymores/accuracy", sheet.claymores and sheet.claymores.accuracy),
        ):
            if needed and needed > 6:
                flag(f"/sheets/{index}/{field}", f"No die rolls {needed}, and nothing modifies this roll.")


BOARDS = Boards(Path(__file__).parent / "boards", ("small", "large", "medium"), Components, build, vet)
