"""`referee test`."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent
from time import perf_counter

import click

from tabletop_referee.cli.games import GameName
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.prose import counted
from tabletop_referee.testing.clients import Client, Unreachable, at_url, in_process
from tabletop_referee.testing.finding import case_paths, read_cases, shipped_cases
from tabletop_referee.testing.junit import Outcome, junit_xml
from tabletop_referee.testing.runner import judge
from tabletop_schemas.bidi import without_bidi_controls
from tabletop_schemas.files import BadFile, places_in


class CannotRun(click.ClickException):
    exit_code = 2


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--cases-of", "games", type=GameName(), multiple=True, help="Also run the cases that this game ships.")
@click.option("--url", help="Test the server at this address, sending REFEREE_API_KEY if it is set.")
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Also write a JUnit XML report.")
def test(paths: tuple[Path, ...], games: tuple[Game, ...], url: str | None, junit: Path | None) -> None:
    """Run case files, or folders of them.

    Exits with 0 if every case passes, 1 if any fails, and 2 if a file cannot be read or the server cannot be reached.
    """
    if not paths and not games:
        raise click.UsageError("Name a case file, a folder of them, or a game with --cases-of.")
    if url and not url.lower().startswith(("http://", "https://")):
        raise click.BadParameter("must start with http:// or https://", param_hint="--url")
    client = at_url(url, os.environ.get("REFEREE_API_KEY")) if url else in_process()
    try:
        files = [*case_paths(paths), *(path for game in games for path in shipped_cases(game))]
        outcomes = [outcome for path in dict.fromkeys(files) for outcome in _run_file(path, client)]
        if junit:
            junit.parent.mkdir(parents=True, exist_ok=True)
            junit.write_bytes(junit_xml(outcomes))
    except (BadFile, Unreachable, OSError) as error:
        raise CannotRun(str(error)) from None

    failed = sum(bool(outcome.failure) for outcome in outcomes)
    unread = sum(bool(outcome.error) for outcome in outcomes)
    not_read = f", {counted(unread, 'file')} not read" if unread else ""
    warned = sum(bool(outcome.warning) for outcome in outcomes)
    with_warnings = f", {warned} with warnings" if warned else ""
    click.echo(f"{len(outcomes) - failed - unread} passed, {failed} failed{with_warnings}{not_read}")
    sys.exit(2 if unread else 1 if failed else 0)


def _run_file(path: Path, client: Client) -> Iterator[Outcome]:
    try:
        file = read_cases(path, client)
    except BadFile as fault:
        click.echo(f"{fault}\n", err=True)
        yield Outcome(path, path.name, 0, error=str(fault))
        return
    places: list[str] = []
    for index, case in enumerate(file.cases):
        began = perf_counter()
        verdict = judge(case, file, client)
        failure, warning = "\n".join(verdict.failures), "\n".join(verdict.warnings)
        yield Outcome(path, case.name, perf_counter() - began, failure, "", warning, verdict.rules_version)
        for label, colour, text in (("FAILED", "red", failure), ("WARNING", "yellow", warning)):
            if text:
                places = places or places_in(path, [f"/cases/{number}" for number in range(len(file.cases))])
                report = without_bidi_controls(f"{places[index]}: {case.name}\n{indent(text, '  ')}\n")
                click.echo(f"{click.style(label, fg=colour)} {report}")
