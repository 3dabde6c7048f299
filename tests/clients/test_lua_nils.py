"""No table that could hold a nil goes to Tabletop Simulator's API.

MoonSharp keeps a key that was given nil, and C# then meets a null. Lua 5.2 drops the key, so no run in it can show the
fault, and the source is read instead. A table may go to the API if it comes straight from `Referee.without_nils`, or if
every value that is ever put in it cannot be nil.
"""

import re
from collections import defaultdict
from functools import cache

import pytest
from luaparser import ast
from luaparser import astnodes as lua

from tests.servers import ROOT

pytestmark = pytest.mark.slow

SOURCES = [*sorted(ROOT.glob("service/tabletop_referee/mod/*.lua")), ROOT / "examples/tabletop_simulator/chopper.lua"]
# The stand-in refuses any call that is not in this list.
SIGNATURES = dict(re.findall(r'^  (\w+) = "(.*)",$', (ROOT / "tests/clients/lua/api.lua").read_text(), re.MULTILINE))
TABLES = ("table", "vector", "colour")
NEVER_NIL = (
    *(lua.String, lua.Number, lua.TrueExpr, lua.FalseExpr, lua.AnonymousFunction),
    *(lua.Concat, lua.AriOp, lua.RelOp, lua.UnaryOp),
)


@cache
def nodes_of(source):
    return list(ast.walk(ast.parse(source)))


def called(node):
    return getattr(node.func.idx if isinstance(node.func, lua.Index) else node.func, "id", None)


def root_of(target):
    return root_of(target.value) if isinstance(target, lua.Index) else getattr(target, "id", None)


def takes_tables(call):
    kinds = SIGNATURES.get(called(call), "").split()
    return [given for given, kind in zip(call.args, kinds, strict=False) if kind.removesuffix("?") in TABLES]


def risks_in(source):
    """The calls that could be handed a nil in a table. Variables of one name count as one, to be safe."""
    nodes = nodes_of(source)
    calls = [node for node in nodes if isinstance(node, lua.Call)]
    stored, declared = defaultdict(list), set()
    for node in nodes:
        if isinstance(node, lua.Assign | lua.Forin):
            values = [] if isinstance(node, lua.Forin) else node.values
            for index, target in enumerate(node.targets):
                value = values[index] if index < len(values) else None
                stored[root_of(target)].append(value)
                if isinstance(node, lua.LocalAssign):
                    declared.add(target.id)
                # Under a second name, it could be changed unseen.
                stored[getattr(value, "id", None)].append(None)
        elif isinstance(node, lua.Function | lua.LocalFunction | lua.Method | lua.AnonymousFunction):
            for parameter in node.args:
                stored[getattr(parameter, "id", None)].append(None)
        elif isinstance(node, lua.Invoke) or (isinstance(node, lua.Call) and called(node) not in SIGNATURES):
            for given in node.args:
                stored[getattr(given, "id", None)].append(None)

    def is_whole(node):
        if isinstance(node, lua.Table):
            return all(is_whole(field.value) for field in node.fields)
        if isinstance(node, lua.Name):
            return node.id in declared and all(map(is_whole, stored[node.id]))
        if isinstance(node, lua.Call):
            return called(node) in ("tostring", "without_nils")
        return isinstance(node, NEVER_NIL)

    return [called(call) for call in calls if not all(map(is_whole, takes_tables(call)))]


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.name)
def test_no_nil_can_reach_the_game(path):
    assert risks_in(path.read_text("utf-8")) == []


def declared_in_loops(source):
    """MoonSharp's `function a.b()` leaves a value on its stack, which breaks the loop around it."""
    loops = [node for node in nodes_of(source) if isinstance(node, lua.Forin | lua.Fornum)]
    functions = [node for loop in loops for node in ast.walk(loop.body) if isinstance(node, lua.Function)]
    return [root_of(node.name) for node in functions]


def test_no_field_is_declared_as_a_function_in_a_loop():
    assert declared_in_loops("for _, t in ipairs(all) do function t.f() end t.g = function() end end") == ["t"]
    assert [name for path in SOURCES for name in declared_in_loops(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "source",
    [
        'local headers = {Accept = "x"}; headers["X-API-Key"] = settings.api_key; SEND(headers)',
        'local headers = {}; headers.Authorization = session and "Bearer " .. session.token or nil; SEND(headers)',
        "local headers = {}; headers.Key, headers.Other = 1; SEND(headers)",
        "local headers = {}; local same = headers; same.Key = nil; SEND(headers)",
        "local headers = {}; add_key(headers); SEND(headers)",
        "local function send(headers) SEND(headers) end",
        "SEND({Key = key})",
        "SEND({inner = {1, find()}})",
        "SEND(self.headers)",
    ],
)
def test_each_way_of_passing_a_nil_is_refused(source):
    assert risks_in(source.replace("SEND(", 'WebRequest.custom(url, "GET", true, nil, ')) == ["custom"]
