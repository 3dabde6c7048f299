"""Servers to measure, the load to put on them, and how results are printed."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.servers import ROOT, Referee, cpu_seconds, environment, free_port, redis_binary

HERE = Path(__file__).parent
CONNECTIONS = 16


class Speed(NamedTuple):
    rate: float
    """Replies a second."""
    p99: float
    """In milliseconds."""
    cpu: float = 0
    """The workers' microseconds for each reply."""


class Plan(NamedTuple):
    seconds: int
    rounds: int
    beside: str | None = None
    """A commit to measure too."""


@contextmanager
def running(command: Callable[[int], list[object]], env: dict[str, str]) -> Iterator[Referee]:
    """A server in a fresh folder. `command` is given its port."""
    port = free_port()
    with (
        tempfile.TemporaryDirectory() as folder,
        Referee(list(map(str, command(port))), folder, port, env).running() as server,
    ):
        yield server


@contextmanager
def serving(commit: str | None = None, program: str = "", **settings: object) -> Iterator[Referee]:
    """`referee serve` as it ships, with its log, its metrics and its own Redis, from this tree or from a commit.

    A `program` is Python to run in place of the command, with its arguments.
    """
    referee = installed(commit) if commit else Path(sys.executable).with_name("referee")
    command = [referee.with_name("python"), "-c", program] if program else [referee]
    env = environment(REFEREE_RATE_LIMIT="off", **settings)
    env |= {"PYTHONPATH": "", "PATH": f"{Path(redis_binary()).parent}{os.pathsep}{env['PATH']}"}
    with running(lambda port: [*command, "serve", "--port", port], env) as server:
        yield server


@contextmanager
def each_version(plan: Plan, program: str = "", **settings: object) -> Iterator[list[Referee]]:
    """This tree's service, and then the other commit's if there is one."""
    with ExitStack() as stack:
        commits = [None, plan.beside] if plan.beside else [None]
        yield [stack.enter_context(serving(commit, program, **settings)) for commit in commits]


def installed(commit: str) -> Path:
    """That commit's `referee` command, with the dependencies that it locked."""
    name = subprocess.check_output(["git", "rev-parse", "--verify", f"{commit}^{{commit}}"], cwd=ROOT, text=True)
    folder = ROOT / ".tools" / "bench" / name.strip()
    command = folder / ".venv" / "bin" / "referee"
    if not command.exists():
        folder.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        sync = [ROOT / ".tools/uv/bin/uv", "sync", "-q", "--frozen", "--no-default-groups", "--python", sys.executable]
        subprocess.run(sync, cwd=folder, env=os.environ | {"UV_PROJECT_ENVIRONMENT": ".venv"}, check=True)
    return command


def wrk(server: Referee, path: str, lines: Iterable[str], seconds: int) -> Speed:
    """`lines` are as load.lua reads them."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(f"{line}\n" for line in lines)
        file.flush()
        command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "-s", HERE / "load.lua", server.url + path]
        workers = server.worker_pids
        before = sum(map(cpu_seconds, workers))
        found = json.loads(subprocess.check_output([*command, "--", file.name], text=True).splitlines()[-1])
        spent = sum(map(cpu_seconds, workers)) - before
    if found["failures"]:
        raise RuntimeError(f"{found['failures']} requests to {path} failed, so its rate would mean nothing.")
    return Speed(found["rate"], found["p99"], spent / found["replies"] * 1e6)


def compact(body: object) -> str:
    return json.dumps(body, separators=(",", ":"))


def repeating(server: Referee, path: str, bodies: Sequence[object], plan: Plan) -> Callable[[], Speed]:
    lines = [f"- - {compact(body)}" for body in bodies]
    return lambda: wrk(server, path, lines, plan.seconds)


def interleaved(plan: Plan, *loads: Callable[[], Speed]) -> list[Speed]:
    """Each load's medians over the rounds. They take turns, so that a drift in the machine's speed hits all alike."""
    rounds = [[load() for load in loads] for _ in range(plan.rounds)]
    return [Speed(*map(median, zip(*speeds, strict=True))) for speeds in zip(*rounds, strict=True)]


def table(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
