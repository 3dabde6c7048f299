"""A fingerprint of an outside game's code, by which a session notices that its rules were edited."""

import ast
import hashlib
import site
import sys
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType

import msgspec

from tabletop_referee.engine.game import Game


def fingerprint(game: Game, module: ModuleType) -> str:
    """A hash of the game's boards, of the module that declares it, and of the author's modules that it imports.

    It is taken from syntax trees, so layout, line endings, comments, docstrings and file names do not count.
    """
    trees = sorted(repr(_outline(tree)) for tree in _sources(module, module, set()))
    boards = [game.boards.components(name) for name in game.boards.names]
    return hashlib.sha256(ascii(trees).encode() + msgspec.json.encode(boards)).hexdigest()[:16]


def _sources(module: ModuleType, first: ModuleType, visited: set[str]) -> Iterator[ast.Module]:
    path = getattr(module, "__file__", None) or ""
    if path.lower().endswith(".py") and path not in visited and _is_same_author(module, first):
        visited.add(path)
        yield (tree := ast.parse(Path(path).read_bytes()))
        for name in _imports(tree, module):
            if imported := sys.modules.get(name):
                yield from _sources(imported, first, visited)


def _is_same_author(module: ModuleType, first: ModuleType) -> bool:
    """True for a module of the game's own package, or one beside a game that is not installed."""
    if module.__name__.partition(".")[0] == first.__name__.partition(".")[0]:
        return True
    libraries = [Path(folder) for folder in (*site.getsitepackages(), site.getusersitepackages())]
    return _import_root(module) == _import_root(first) and _import_root(first) not in libraries


def _import_root(module: ModuleType) -> Path:
    return Path(module.__file__ or "").parents[module.__name__.count(".") + hasattr(module, "__path__")]


def _imports(tree: ast.Module, module: ModuleType) -> Iterator[str]:
    """What a module imports as it loads. An import inside a function counts only once it has run, so is left out."""
    for node in tree.body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parent = resolve_name("." * node.level + (node.module or ""), module.__package__)
            yield from (parent, *(f"{parent}.{alias.name}" for alias in node.names))


def _outline(node: object) -> object:
    """A syntax tree without what differs between versions of Python: empty fields, and empty parts of f-strings."""
    if isinstance(node, ast.Constant):
        return ascii(node.value) if node.value != "" else None
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return None
    if isinstance(node, ast.JoinedStr):
        return "JoinedStr", list(filter(None, map(_outline, node.values)))
    if isinstance(node, ast.AST):
        fields = ((name, _outline(value)) for name, value in ast.iter_fields(node))
        return type(node).__name__, sorted((name, value) for name, value in fields if value)
    if isinstance(node, list):
        return [part for item in node if (part := _outline(item)) or not isinstance(item, ast.Expr)]
    return node
