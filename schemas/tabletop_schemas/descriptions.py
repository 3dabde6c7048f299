"""The docstrings of models and of their fields."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise


def describe(model: type) -> str:
    return inspect.cleandoc(model.__doc__ or "")


def field_descriptions(model: type) -> dict[str, str]:
    """Python drops a field's docstring, so it is read from the source."""
    found: dict[str, str] = {}
    for base in reversed(model.__mro__):
        if base.__module__.startswith("tabletop_schemas."):
            found |= _in_module(base.__module__).get(base.__name__, {})
    return found


@cache
def _in_module(name: str) -> dict[str, dict[str, str]]:
    tree = ast.parse(inspect.getsource(sys.modules[name]))
    return {node.name: _in_class(node) for node in tree.body if isinstance(node, ast.ClassDef)}


def _in_class(node: ast.ClassDef) -> dict[str, str]:
    found = {}
    for pair in pairwise(node.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=field)), ast.Expr(value=ast.Constant(value=str(text))):
                found[field] = inspect.cleandoc(text)
    return found
