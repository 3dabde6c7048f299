"""`python -m benchmarks [PART]... [--beside COMMIT]`"""

import os
import platform
import signal
import sys

import click

from benchmarks import following, functions, growth, moves, playouts, rates, shares, waiters
from benchmarks.rig import Plan

PARTS = [rates.adjudicate, rates.sessions, rates.clocks, rates.peer, shares.shares, waiters.waiters, growth.growth]
PARTS += [following.following, functions.functions, playouts.playouts, moves.moves]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([part.__name__ for part in PARTS]))
@click.option("--beside", metavar="COMMIT", help="Measure this commit too, turn about with the working tree.")
@click.option("--seconds", default=1, help="How long each load runs.")
@click.option("--rounds", default=3, help="How often the loads take turns.")
def main(names: tuple[str, ...], beside: str | None, seconds: int, rounds: int) -> None:
    """Run the named parts, or all, and print Markdown tables. It needs Linux, wrk, Node.js and Redis."""
    # Unwinding is what stops the servers.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for part in PARTS:
        if not names or part.__name__ in names:
            part(Plan(seconds, rounds, beside))


main()
