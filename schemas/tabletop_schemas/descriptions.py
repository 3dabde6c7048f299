"""The docstrings of models and of their fields."""

import ast
import inspect
import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from types import ModuleType


def describe(model: type) -> str:
    """The model's own docstring, or nothing."""
    return inspect.cleandoc(model.__doc__ or "")


def field_descriptions(model: type) -> dict[str, str]:
    """Python drops a field's docstring, so it is read from the source, where there is one."""
    found: dict[str, str] = {}
    for base in reversed(model.__mro__):
        if inspect.get_annotations(base) and (module := sys.modules.get(base.__module__)):
            found |= _in_module(module).get(base.__qualname__, {})
    return found


@cache
def _in_module(module: ModuleType) -> dict[str, dict[str, str]]:
    try:
        tree = ast.parse(inspect.getsource(module))
    except (OSError, TypeError):
        return {}
    return {name: _in_class(node) for name, node in _classes(tree, "")}


def _classes(parent: ast.AST, prefix: str) -> Iterator[tuple[str, ast.ClassDef]]:
    """Each class under this node, by its `__qualname__`."""
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.ClassDef):
            yield prefix + node.name, node
            yield from _classes(node, f"{prefix}{node.name}.")
        elif isinstance(node, ast.FunctionDef):
            yield from _classes(node, f"{prefix}{node.name}.<locals>.")
        elif isinstance(node, ast.stmt):
            yield from _classes(node, prefix)


def _in_class(node: ast.ClassDef) -> dict[str, str]:
    found = {}
    for pair in pairwise(node.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=field)), ast.Expr(value=ast.Constant(value=str(text))):
                found[field] = inspect.cleandoc(text)
    return found
