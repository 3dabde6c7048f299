"""The `referee` command. Each subcommand is the function of its name in the file of its name."""

import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from tabletop_referee.engine.refusals import BadGame

COMMANDS = [
    "backup",
    "check",
    "mod",
    "record",
    "render",
    "restore",
    "serve",
    "sessions",
    "simulate",
    "spec",
    "test",
    "validate",
    "vectors",
    "verify",
]


class LazyGroup(click.Group):
    """Imports a subcommand only when it is asked for, so that none pays for another's dependencies."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"tabletop_referee.cli.{cmd_name}"), cmd_name)
        game_files = import_module("tabletop_referee.cli.games").GAME_FILES
        if game_files not in command.params:
            command.params.append(game_files)
        return command

    def main(self, *arguments: Any, **keywords: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            # On Windows a pipe or a file gets a code page, which lacks most letters, and which no command reads back.
            if isinstance(stream, TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().main(*arguments, **keywords)
        except BadGame as fault:
            click.ClickException(str(fault)).show()
            raise SystemExit(1) from None


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tabletop-referee", prog_name="referee")
def main() -> None:
    """Tabletop Referee adjudicates tabletop games over HTTP."""
