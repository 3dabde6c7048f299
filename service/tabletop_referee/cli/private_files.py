"""Files that hold secrets."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import click


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """Write a file that only its owner can read and that git ignores. It appears whole, and on disk, or not at all."""
    target = path.resolve()
    if not target.parent.is_dir() or (target.exists() and not target.is_file()):
        raise click.ClickException(f"{path} must name an ordinary file, in a folder that exists.")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.touch(0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        _hide_from_git(target)
        draft.replace(target)


def _hide_from_git(path: Path) -> None:
    """List it in the repository's own info/exclude, which is not committed."""
    with suppress(OSError, subprocess.CalledProcessError):  # There is no git, or no repository.
        command = ["git", "rev-parse", "--show-prefix", "--git-path", "info/exclude"]
        output = subprocess.check_output(command, cwd=path.parent, stderr=subprocess.DEVNULL)
        prefix, exclude = os.fsdecode(output).splitlines()
        if subprocess.call(["git", "check-ignore", "-q", "--", path.name], cwd=path.parent):
            (path.parent / exclude).parent.mkdir(exist_ok=True)
            with (path.parent / exclude).open("ab") as patterns:
                patterns.write(os.fsencode("\n/" + re.sub(r"([][*?\\ ])", r"\\\1", prefix + path.name) + "\n"))
