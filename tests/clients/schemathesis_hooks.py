"""What Schemathesis must be told: which token opens which session, and which leniencies docs/api.md documents."""

import json
import os
import re
import unicodedata
from pathlib import Path

import jsonschema
import schemathesis

ANY_TOKEN = "Bearer of-the-session"

# The spec says in words when these fields of the session routes may be given.
_DEPEND_ON_ANOTHER_VALUE = {"/allow_restore", "/bot", "/mac", "/share", "/to"}

_tokens = {}
_STRICT = jsonschema.Draft202012Validator


@schemathesis.hook
def before_load_schema(context, raw_schema):
    # For openapi-generator's sake, a link's body is under an extension's name.
    for item in raw_schema["paths"].values():
        for operation in item.values():
            for response in operation["responses"].values():
                for link in response.get("links", {}).values():
                    if "x-requestBody" in link:
                        link["requestBody"] = link.pop("x-requestBody")


@schemathesis.hook
def before_call(context, case, kwargs):
    # The spec's links lead on from a result's first legal action, which is sent only on request.
    if case.meta.generation.mode.is_positive and case.operation.path.endswith("/new") and isinstance(case.body, dict):
        case.body["include"] = ["actions"]
    # Nobody else plays, so a call that waits would wait out all of its seconds.
    if str((case.query or {}).get("wait")) in map(str, range(1, 51)):
        case.query["wait"] = 0
    if case.operation.path == "/v1/wait" and isinstance(case.body, dict) and case.body.get("wait") in range(1, 51):
        case.body["wait"] = 0
    # OpenAPI cannot say that one query parameter needs another.
    if case.meta.generation.mode.is_positive and "wait" in (case.query or {}) and case.query.get("after") in (None, ""):
        case.query["after"] = -1
    in_body = case.body.get("session") if isinstance(case.body, dict) else None
    session = (case.path_parameters or {}).get("id") or in_body
    for headers in (kwargs.get("headers"), case.headers):
        if headers and headers.get("Authorization") == ANY_TOKEN and str(session) in _tokens:
            headers["Authorization"] = f"Bearer {_tokens[session]}"
        elif headers and not session and case.operation.path.startswith("/v1/games/"):
            # A token would put the call in a session.
            headers.pop("Authorization", None)


@schemathesis.hook
def after_call(context, case, response):
    if response.status_code == 201:
        _tokens[response.json()["session"]["id"]] = response.json()["host_token"]
    if response.status_code < 300:
        with Path(os.environ["ACCEPTED_CALLS"]).open("a") as calls:
            print(case.operation.path, file=calls)


@schemathesis.hook
def filter_failure(context, failure, case, response):
    """Keep every failure, save that a body was accepted which differs from the schema only by a leniency."""
    if type(failure).__name__ == "RejectedPositiveData" and "/v1/sessions" in case.operation.path:
        return not {error["pointer"] for error in response.json()["errors"]} <= _DEPEND_ON_ANOTHER_VALUE
    if type(failure).__name__ != "AcceptedNegativeData":
        return True
    spec = case.operation.schema.raw_schema
    operation = spec["paths"][case.operation.path][case.operation.method.lower()]
    if "requestBody" in operation:
        schema, given = operation["requestBody"]["content"]["application/json"]["schema"], response.request.body
        data = _without_nulls(json.loads(given or "{}"))
        data = {} if data is None else data
        components = data.get("components") if isinstance(data, dict) else None
        if isinstance(components, dict) and "rows" in components:
            # A pasted map is tidied before its schema sees it.
            components["rows"] = ["."]
    else:
        schema = {"properties": {parameter["name"]: parameter["schema"] for parameter in operation["parameters"]}}
        data = {name: _one_value(value) for name, value in case.query.items() if value not in ("", None)}
        data = _without_nulls(data)
    return not _LENIENT(schema | {"components": spec["components"]}).is_valid(data)


def _without_nulls(value):
    """Nor empty texts, save where an export must have the text and may have it empty."""
    if isinstance(value, dict):
        of_export = value.keys() & {"entries", "events", "purpose"}
        kept = {"client_seed", "time", "kind", "result", "rule", "purpose"} if of_export else ()
        members = {key: item for key, item in value.items() if item is not None and (item != "" or key in kept)}
        return {key: _without_nulls(item) for key, item in members.items()}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value


def _one_value(value):
    """A query parameter may be repeated with the same value, and padded."""
    texts = {str(each).strip() for each in (value if isinstance(value, list) else [value])} - {""}
    if len(texts) > 1:
        return value
    text = texts.pop() if texts else ""
    return int(whole[1]) if (whole := re.fullmatch(r"([-+]?[0-9]+)(\.0+)?", text)) else text


def _is_whole(value):
    return type(value) is int or (type(value) is float and value.is_integer())


def _in_any_case(keyword):
    def check(validator, wanted, value, schema):
        spellings = [value]
        if isinstance(value, str) or _is_whole(value):
            word = unicodedata.normalize("NFKC", value).strip() if isinstance(value, str) else str(int(value))
            spellings += [word, word.lower(), word.upper()]
        faults = [list(_STRICT.VALIDATORS[keyword](validator, wanted, each, schema)) for each in spellings]
        yield from faults[0] if all(faults) else ()

    return check


def _near_type(validator, wanted, value, schema):
    if wanted == "string" and _is_whole(value):
        yield from validator.descend(str(int(value)), schema)
    elif wanted in ("array", "object") and value == ({} if wanted == "array" else []):
        yield from validator.descend([] if wanted == "array" else {}, schema)
    else:
        yield from _STRICT.VALIDATORS["type"](validator, wanted, value, schema)


_LENIENT = jsonschema.validators.extend(
    _STRICT, {"type": _near_type, "enum": _in_any_case("enum"), "pattern": _in_any_case("pattern")}
)
