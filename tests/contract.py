"""Holds replies to the OpenAPI document and to the wire format."""

from functools import cache

from jsonschema import Draft202012Validator

from tabletop_referee.api.app import create_app
from tabletop_referee.api.openapi import document
from tabletop_referee.api.routing import routes_of
from tabletop_referee.settings import Settings


@cache
def spec():
    return document(routes_of(create_app(Settings())))


@cache
def _validator(path, method, status, media_type):
    response = spec()["paths"][path][method]["responses"][str(status)]
    if "$ref" in response:
        response = spec()["components"]["responses"][response["$ref"].rpartition("/")[2]]
    return Draft202012Validator(response["content"][media_type]["schema"] | {"components": spec()["components"]})


def assert_fits_spec(response, path=None):
    """`path` is the route as the spec writes it, where that has parameters."""
    request = response.request
    validator = _validator(path or request.path, request.method.lower(), response.status_code, response.mimetype)
    validator.validate(response.json)
    assert_survives_any_client(response.json)


def assert_survives_any_client(value, pointer=""):
    assert value is not None, f"{pointer} is null"
    assert not isinstance(value, float), f"{pointer} is a float"
    if isinstance(value, int):
        assert -(2**31) <= value < 2**31, f"{pointer} needs more than 32 bits"
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, member in members:
        assert_survives_any_client(member, f"{pointer}/{key}")
