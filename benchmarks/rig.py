"""Servers to measure, the load to put on them, and how results are printed."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.servers import Referee, environment, free_port

HERE = Path(__file__).parent
CONNECTIONS = 8


class Speed(NamedTuple):
    rate: float
    """Replies a second."""
    p99: float
    """In milliseconds."""


class Plan(NamedTuple):
    seconds: int
    rounds: int


@contextmanager
def serving(app: str, kind: str = "sync", workers: int = 2) -> Iterator[Referee]:
    """The referee runs as it ships: with its log, its metrics and its own Redis."""
    port = free_port()
    command = [sys.executable, "-m", "benchmarks.apps", app, str(port), str(workers), kind]
    with (
        tempfile.TemporaryDirectory() as folder,
        Referee(command, folder, port, environment(REFEREE_RATE_LIMIT="off")).running() as server,
    ):
        yield server


def wrk(url: str, lines: Iterable[str], seconds: int) -> Speed:
    """`lines` are as load.lua reads them."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(f"{line}\n" for line in lines)
        file.flush()
        command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "-s", HERE / "load.lua", url, "--", file.name]
        found = json.loads(subprocess.check_output(command, text=True).splitlines()[-1])
    if failures := found.pop("failures"):
        raise RuntimeError(f"{failures} requests to {url} failed, so its rate would mean nothing.")
    return Speed(**found)


def repeating(server: Referee, path: str, bodies: Sequence[object], plan: Plan) -> Callable[[], Speed]:
    lines = [f"- - {json.dumps(body, separators=(',', ':'))}" for body in bodies]
    return lambda: wrk(server.url + path, lines, plan.seconds)


def interleaved(plan: Plan, *loads: Callable[[], Speed]) -> list[Speed]:
    """Each load's medians over the rounds. They take turns, so that a drift in the machine's speed hits all alike."""
    rounds = [[load() for load in loads] for _ in range(plan.rounds)]
    return [Speed(*map(median, zip(*speeds, strict=True))) for speeds in zip(*rounds, strict=True)]


def megabytes(pid: int) -> float:
    """Resident memory, with what the process shares with others."""
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024


def table(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
