"""Outcomes as JUnit XML, which CI systems show as test results."""

import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Outcome(NamedTuple):
    path: Path
    name: str
    seconds: float
    failure: str = ""
    error: str = ""
    """Why the file could not be read at all."""


def junit_xml(outcomes: Sequence[Outcome]) -> bytes:
    root = Element("testsuites", _totals("referee", outcomes))
    for path, group in groupby(outcomes, key=lambda outcome: outcome.path):
        of_file, name = list(group), _printable(path.as_posix())
        suite = SubElement(root, "testsuite", _totals(name, of_file))
        for outcome in of_file:
            details = {"name": _printable(outcome.name), "classname": name, "time": f"{outcome.seconds:.3f}"}
            case = SubElement(suite, "testcase", details)
            for tag, text in (("failure", outcome.failure), ("error", outcome.error)):
                if text:
                    SubElement(case, tag, message=_printable(" ".join(text.split())[:300])).text = _printable(text)
    indent(root)
    xml: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return xml + b"\n"


def _totals(name: str, outcomes: Sequence[Outcome]) -> dict[str, str]:
    return {
        "name": name,
        "tests": str(len(outcomes)),
        "failures": str(sum(bool(outcome.failure) for outcome in outcomes)),
        "errors": str(sum(bool(outcome.error) for outcome in outcomes)),
        "time": f"{sum(outcome.seconds for outcome in outcomes):.3f}",
    }


def _printable(text: str) -> str:
    return _NOT_XML.sub(lambda found: ascii(found[0])[1:-1], text)
