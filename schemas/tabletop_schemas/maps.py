"""Maps as people paste them: from an editor, a web page, a spreadsheet or a multi-line string.

Only components that are being handed in are tidied. Those in a state or a log are read as they stand, since the cells
named there were counted on those very rows.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from tabletop_schemas.bidi import without_bidi_controls
from tabletop_schemas.faults import Fault, Invalid
from tabletop_schemas.fields import as_text

_LINE_END = re.compile(r"\r*\n|[\r\x85\u2028\u2029]")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2013\u2212"), "-")
# Far more than any map has. The schema refuses what is longer, without our working through it first.
_MOST_CHARACTERS = 200_000


class UnclearMap(Invalid):
    """A map fits its schema, but could be read in two ways."""


@dataclass(frozen=True)
class Map:
    """Says that components hold a map, as rows of ASCII symbols in which spaces only lay the rows out."""

    field: str = "rows"
    cells_in: tuple[str, ...] = ()
    """The other fields that name cells of the map."""


def tidied_components(model: Any, data: object, parent: str = "") -> object:
    """Components that are being handed in, with their map and their texts made plain."""
    return without_bidi_controls(_with_map_tidied(model, data, parent))


def _with_map_tidied(model: Any, data: object, parent: str) -> object:
    """Components' data with plain rows and no blank ones. Whatever does not look like a map is left to the schema."""
    declared = getattr(model, "map", None)
    if not (isinstance(declared, Map) and isinstance(data, dict)):
        return data
    given = data.get(declared.field)
    items = [given] if isinstance(given, str) else given
    if not isinstance(items, list):
        return data
    texts = [text for text in map(as_text, items) if text is not None]
    if len(texts) < len(items) or sum(map(len, texts)) + len(texts) > _MOST_CHARACTERS:
        return data

    pointer = f"{parent}/{declared.field}"
    lines = [_plain(line) for text in texts for line in _LINE_END.split(text.rstrip("\r\n"))]
    rows = [line for line in lines if line.strip()]
    # In a list, a blank row once counted as a row, so its author may or may not have counted it.
    if isinstance(given, list) and (naming := [name for name in declared.cells_in if data.get(name)]):
        _require_no_blank_row([_plain(text) for text in texts], naming[0], pointer)
    _require_no_empty_cell(rows, pointer)
    return data | {declared.field: [row.replace("\t", " ") for row in rows]}


def _plain(line: str) -> str:
    """NFKC makes every kind of space an ordinary one, and undoes an ellipsis and full-width letters."""
    return line if line.isascii() else unicodedata.normalize("NFKC", line.translate(_INVISIBLE | _DASHES))


def _require_no_blank_row(rows: list[str], naming: str, pointer: str) -> None:
    for index, row in enumerate(rows):
        if not row.strip():
            if any(later.strip() for later in rows[index:]):
                detail = (
                    f"Row {index + 1} is blank, and the cells in {naming} may have been counted with it or without. "
                    "Remove it, or write - to keep it as an empty row."
                )
                raise UnclearMap([Fault(pointer=f"{pointer}/{index}", detail=detail)])
            return


def _require_no_empty_cell(rows: list[str], pointer: str) -> None:
    """A spreadsheet puts a tab between cells, and an empty one would shift the rest of its row."""
    if not any("\t" in row.strip() for row in rows):
        return
    indent = min(len(row) - len(row.lstrip("\t")) for row in rows)
    for index, row in enumerate(rows):
        if "\t" in row and not all(cell.strip() for cell in row[indent:].rstrip().split("\t")):
            detail = f"Row {index + 1} has an empty cell between its tabs. Write - for a gap."
            raise UnclearMap([Fault(pointer=f"{pointer}/{index}", detail=detail)])
