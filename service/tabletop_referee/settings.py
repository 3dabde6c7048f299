"""What an operator can set, read from REFEREE_* environment variables."""

import difflib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from marshmallow import Schema, ValidationError, fields, validate, validates_schema

PREFIX = "REFEREE_"
REDIS_SCHEMES = ("redis", "rediss", "unix", "redis+cluster", "rediss+cluster", "redis+sentinel", "rediss+sentinel")

# Scripts tend to keep the service's address in the first, and the registry reads the second.
_NOT_SETTINGS = ("REFEREE_URL", "REFEREE_GAMES")
_HOST = r"([\w.-]+|[0-9a-fA-F.]*(:[0-9a-fA-F.]*){2,7}(%\w+)?)$"
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")


class BadSetting(Exception):
    """The environment holds a setting that cannot be used. The message names it, and never shows a secret."""


def _default_workers() -> int:
    # A container often sees all of its host's cores while it may use few of them, hence the cap.
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 4)


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8000
    workers: int = field(default_factory=_default_workers)
    redis_url: str | None = field(default=None, repr=False)
    """None means no sessions. `referee serve` fills it in when it starts a Redis of its own."""
    redis_replicas: int = 0
    redis_disposable: bool = False
    """Accept a Redis that may lose what it has acknowledged."""
    redis_max_mb: int = 1024
    """The most memory that the embedded Redis may use."""
    data_dir: Path = Path(".referee")
    cors_origins: tuple[str, ...] = ()
    session_days: int = 90
    rate_limit: int | None = 600
    """Calls a minute to each limited route, per client and worker. None lifts the limit."""
    api_key: str | None = field(default=None, repr=False)
    proxies: int | None = None
    """How many proxies in front of the service add to X-Forwarded-For. None believes one on this machine."""
    log_level: str = "info"
    reload: bool = False
    """For an author: load a game anew when its files change, and show the messages of its errors."""

    @classmethod
    def from_env(cls, environ: Mapping[str, str] = os.environ) -> Self:
        """Read the settings, reporting every bad one at once. An empty variable counts as unset."""
        given = {name: text.strip() for name, text in environ.items() if name.upper().startswith(PREFIX)}
        faults = [_unknown(name) for name in given if name not in (*VARIABLES, *_NOT_SETTINGS)]
        try:
            values = _Environment().load({VARIABLES[name]: given[name] for name in VARIABLES if given.get(name)})
        except ValidationError as error:
            faults += [f"{PREFIX}{setting.upper()} {texts[0]}." for setting, texts in error.messages_dict.items()]
        if faults:
            raise BadSetting("\n".join(sorted(faults)))
        return cls(**values)


def _unknown(name: str) -> str:
    [nearest] = difflib.get_close_matches(name.lower().removeprefix(PREFIX.lower()), VARIABLES.values(), 1, cutoff=0)
    return f"{name} is not a setting. Did you mean {PREFIX}{nearest.upper()}?"


def _integer(least: int, most: int, otherwise: str = "", **more: Any) -> fields.Integer:
    message = f"must be a whole number from {least} to {most}{otherwise}, not {{input!r}}"
    within = validate.Range(least, most, error=message)
    return fields.Integer(validate=within, error_messages={"invalid": message}, **more)


def _boolean() -> fields.Boolean:
    return fields.Boolean(error_messages={"invalid": "must be 1 or 0, not {input!r}"})


def _check_redis_url(text: str) -> None:
    scheme = text.partition("://")[0]
    if scheme not in REDIS_SCHEMES:
        raise ValidationError("must start with one of " + ", ".join(f"{scheme}://" for scheme in REDIS_SCHEMES))
    if scheme.endswith("+sentinel"):
        return  # It lists several hosts, and the store checks it.
    try:
        url = urlsplit(text)
        port = url.port
    except ValueError:
        raise ValidationError("has a bad host or port (percent-encode any / ? # [ ] in a password)") from None
    if scheme == "unix":
        if url.hostname or not url.path:
            raise ValidationError("must give the socket's full path, as in unix:///run/redis.sock")
    elif not url.hostname or port == 0:
        raise ValidationError("must name a host, as in redis://localhost:6379")
    elif not re.fullmatch(r"/?0?" if scheme.endswith("+cluster") else r"/?[0-9]*", url.path):
        raise ValidationError("may have only a database number as its path, and a cluster has only database 0")


def _origins(text: str) -> tuple[str, ...]:
    origins = []
    for written in text.replace(",", " ").split():
        origin = written.lower().removesuffix("/")
        if origin not in ("*", "null") and not _ORIGIN.fullmatch(origin):
            raise ValidationError(f"must be * or a list of origins such as https://play.example.com, not {written!r}")
        # Browsers leave a scheme's usual port out of Origin.
        origins.append(re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", origin))
    return tuple(origins)


class _Environment(Schema):
    host = fields.String(
        pre_load=lambda text: text.strip("[]"),
        validate=validate.Regexp(_HOST, error="must be a host name or an IP address, without scheme or port"),
    )
    port = _integer(0, 65535)
    workers = _integer(1, 256)
    redis_url = fields.String(validate=_check_redis_url)
    redis_replicas = _integer(0, 16)
    redis_disposable = _boolean()
    redis_max_mb = _integer(4, 2**24)
    # pathlib's own raises on an unknown user.
    data_dir = fields.Function(deserialize=lambda text: Path(os.path.expanduser(text)))  # noqa: PTH111
    cors_origins = fields.Function(deserialize=_origins)
    session_days = _integer(1, 3650)
    rate_limit = _integer(
        1, 1_000_000, " or 'off'", allow_none=True, pre_load=lambda text: None if text.lower() == "off" else text
    )
    api_key = fields.String(
        validate=validate.Regexp("[!-~]+$", error="must be printable ASCII without spaces, to fit in a header")
    )
    proxies = _integer(0, 8)
    log_level = fields.String(
        pre_load=str.lower,
        validate=validate.OneOf(("debug", "info", "warning", "error"), error="must be one of {choices}, not {input!r}"),
    )
    reload = _boolean()

    @validates_schema
    def _check_together(self, values: dict[str, Any], **_: object) -> None:
        if values.get("redis_replicas") and "redis_url" not in values:
            raise ValidationError("needs REFEREE_REDIS_URL: the embedded Redis has no replicas", "redis_replicas")
        if "redis_max_mb" in values and "redis_url" in values:
            message = "caps the embedded Redis. With REFEREE_REDIS_URL, set Redis's maxmemory"
            raise ValidationError(message, "redis_max_mb")


VARIABLES = {PREFIX + setting.upper(): setting for setting in _Environment().fields}
