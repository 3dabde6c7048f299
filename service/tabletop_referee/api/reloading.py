"""`serve --reload`: a call gets an author's game as its files are at that moment."""

import logging
import sys
from contextlib import suppress
from importlib import invalidate_caches
from pathlib import Path

from flask import Flask, Response, request

from tabletop_referee import registry
from tabletop_referee.api.tracebacks import is_authors
from tabletop_referee.engine.refusals import BadGame

log = logging.getLogger(__name__)


class Reloader:
    """Looks before each call, so that none that follows an edit meets the old code, and no connection is dropped."""

    def __init__(self) -> None:
        self._stamps: dict[Path, object] | None = None
        """None at first: a worker that replaces another is forked with the games as they were at the start."""
        self._fault = ""

    def reload_if_changed(self) -> None:
        if not request.path.startswith(("/v1/", "/openapi")):
            return
        if self._stamps is None or any(_stamp(path) != stamp for path, stamp in self._stamps.items()):
            self._reload()
        if self._fault:
            raise BadGame(self._fault)

    def _reload(self) -> None:
        # A module that fails to load is not in sys.modules, but its file must still be watched.
        stamps = {path: _stamp(path) for path in self._stamps or _authors_files()}
        for name in _authors_modules():
            del sys.modules[name]
        invalidate_caches()
        try:
            registry.load()
        except BadGame as fault:
            self._fault = str(fault)
        else:
            self._fault = ""
            log.info("The games are loaded anew.")
        self._stamps = stamps

    def watch_new_files(self, response: Response) -> Response:
        """After the call, since a rule may import a module as it runs."""
        if self._stamps is not None:
            self._stamps = {path: _stamp(path) for path in _authors_files()} | self._stamps
        return response


def install(app: Flask) -> None:
    reloader = Reloader()
    app.before_request(reloader.reload_if_changed)
    app.after_request(reloader.watch_new_files)


def _authors_modules() -> dict[str, Path]:
    files = {name: getattr(module, "__file__", None) for name, module in list(sys.modules.items())}
    return {name: Path(file) for name, file in files.items() if isinstance(file, str) and is_authors(name, file)}


def _authors_files() -> list[Path]:
    """The modules and the boards, with their folders, whose stamps tell of a new file."""
    modules = list(_authors_modules().values())
    folders = [game.boards.folder for game in registry.GAMES.values() if game.fingerprint]
    boards = [board for folder in folders for board in (folder, *folder.glob("*.yaml"))]
    return [*modules, *boards]


def _stamp(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None
