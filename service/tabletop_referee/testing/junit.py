"""Outcomes as JUnit XML, which CI systems show as test results."""

import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

# What XML cannot hold, and the controls that would reverse a report's line.
_ESCAPED = re.compile("[\u202a-\u202e\u2066-\u2069\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Outcome(NamedTuple):
    path: Path
    name: str
    seconds: float
    failure: str = ""
    error: str = ""
    """Why the file could not be read at all."""
    warning: str = ""
    rules_version: int | None = None


def junit_xml(outcomes: Sequence[Outcome]) -> bytes:
    """A suite for each file, with the property `rules_version`. JUnit's schema allows a case no properties."""
    root = Element("testsuites", _totals("referee", outcomes))
    for path, group in groupby(outcomes, key=lambda outcome: outcome.path):
        of_file, name = list(group), _printable(path.as_posix())
        suite = SubElement(root, "testsuite", _totals(name, of_file))
        _note_versions(suite, of_file)
        for outcome in of_file:
            details = {"name": _printable(outcome.name), "classname": name, "time": f"{outcome.seconds:.3f}"}
            case = SubElement(suite, "testcase", details)
            for tag, text in (("failure", outcome.failure), ("error", outcome.error)):
                if text:
                    SubElement(case, tag, message=_printable(" ".join(text.split())[:300])).text = _printable(text)
            if outcome.rules_version:
                SubElement(case, "system-out").text = _printable(f"rules_version={outcome.rules_version}")
            if outcome.warning:
                SubElement(case, "system-err").text = _printable(outcome.warning)
    indent(root)
    xml: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return xml + b"\n"


def _note_versions(element: Element, outcomes: Sequence[Outcome]) -> None:
    if versions := dict.fromkeys(str(outcome.rules_version) for outcome in outcomes if outcome.rules_version):
        value = _printable(",".join(sorted(versions)))
        SubElement(SubElement(element, "properties"), "property", name="rules_version", value=value)


def _totals(name: str, outcomes: Sequence[Outcome]) -> dict[str, str]:
    return {
        "name": name,
        "tests": str(len(outcomes)),
        "failures": str(sum(bool(outcome.failure) for outcome in outcomes)),
        "errors": str(sum(bool(outcome.error) for outcome in outcomes)),
        "time": f"{sum(outcome.seconds for outcome in outcomes):.3f}",
    }


def _printable(text: str) -> str:
    return _ESCAPED.sub(lambda found: ascii(found[0])[1:-1], text)
