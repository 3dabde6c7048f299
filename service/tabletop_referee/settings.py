"""What an operator can set, read from REFEREE_* environment variables."""

import difflib
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

PREFIX = "REFEREE_"
REDIS_SCHEMES = ("redis", "rediss", "unix", "redis+cluster", "rediss+cluster", "redis+sentinel", "rediss+sentinel")
LOG_LEVELS = ("debug", "info", "warning", "error")
MOST_WORKERS = 256

# Scripts that call the service tend to keep its address here, in the shell that also starts it.
_NOT_A_SETTING = "REFEREE_URL"
# `--game` hands its files to the workers in this one, which the registry reads.
_GAME_FILES = "REFEREE_GAMES"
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
    """Costly calls a minute, per client and worker. None lifts the limit."""
    api_key: str | None = field(default=None, repr=False)
    proxies: int | None = None
    """How many proxies in front of the service add to X-Forwarded-For. None believes one on this machine."""
    log_level: str = "info"

    @classmethod
    def from_env(cls, environ: Mapping[str, str] = os.environ) -> Self:
        """Read the settings, reporting every bad one at once. An empty variable counts as unset."""
        values: dict[str, Any] = {}
        faults = []
        for name, text in sorted(environ.items()):
            if not name.upper().startswith(PREFIX) or name in (_NOT_A_SETTING, _GAME_FILES):
                continue
            setting = name.removeprefix(PREFIX)
            if setting not in READERS:
                faults.append(f"{name} is not a setting. Did you mean {_nearest(name)}?")
            elif text.strip():
                try:
                    values[setting.lower()] = READERS[setting](text.strip())
                except BadSetting as fault:
                    faults.append(f"{name} {fault}.")
        if values.get("redis_replicas") and not environ.get("REFEREE_REDIS_URL", "").strip():
            faults.append("REFEREE_REDIS_REPLICAS needs REFEREE_REDIS_URL: the embedded Redis has no replicas.")
        if "redis_max_mb" in values and "redis_url" in values:
            faults.append(
                "REFEREE_REDIS_MAX_MB caps the embedded Redis. With REFEREE_REDIS_URL, set Redis's maxmemory."
            )
        if faults:
            raise BadSetting("\n".join(faults))
        return cls(**values)


def _nearest(name: str) -> str:
    return PREFIX + difflib.get_close_matches(name.upper().removeprefix(PREFIX), READERS, n=1, cutoff=0)[0]


def _whole_number(least: int, most: int, otherwise: str = "") -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,10}", text) or not least <= int(text) <= most:
            raise BadSetting(f"must be a whole number from {least} to {most}{otherwise}, not {text!r}")
        return int(text)

    return read


def read_host(text: str) -> str:
    if not re.fullmatch(r"[\w.-]+|\[?[0-9a-fA-F.]*(:[0-9a-fA-F.]*){2,7}(%\w+)?\]?", text):
        raise BadSetting(f"must be a host name or an IP address, without scheme or port, not {text!r}")
    return text.strip("[]")


def _redis_url(text: str) -> str:
    if re.match(r"rediss?\+sentinel://", text):
        return text  # It lists several hosts, and the store checks it.
    try:
        url = urlsplit(text)
        port = url.port
    except ValueError:
        raise BadSetting("has a bad host or port (percent-encode any / ? # [ ] in a password)") from None
    if not text.startswith(tuple(f"{scheme}://" for scheme in REDIS_SCHEMES)):
        raise BadSetting("must start with one of " + ", ".join(f"{scheme}://" for scheme in REDIS_SCHEMES))
    if url.scheme == "unix":
        if url.hostname or not url.path:
            raise BadSetting("must give the socket's full path, as in unix:///run/redis.sock")
    elif not url.hostname or port == 0:
        raise BadSetting("must name a host, as in redis://localhost:6379")
    elif not re.fullmatch(r"/?0?" if url.scheme.endswith("+cluster") else r"/?[0-9]*", url.path):
        raise BadSetting("may have only a database number as its path, and a cluster has only database 0")
    return text


def _origins(text: str) -> tuple[str, ...]:
    origins = []
    for written in text.replace(",", " ").split():
        origin = written.lower().removesuffix("/")
        if origin not in ("*", "null") and not _ORIGIN.fullmatch(origin):
            raise BadSetting(f"must be * or a list of origins such as https://play.example.com, not {written!r}")
        # Browsers leave a scheme's usual port out of Origin.
        origins.append(re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", origin))
    return tuple(origins)


def _rate_limit(text: str) -> int | None:
    return None if text.lower() == "off" else _whole_number(1, 1_000_000, " or 'off'")(text)


def _api_key(text: str) -> str:
    if not re.fullmatch(r"[!-~]+", text):
        raise BadSetting("must be printable ASCII without spaces, to fit in a header")
    return text


def _log_level(text: str) -> str:
    if text.lower() not in LOG_LEVELS:
        raise BadSetting(f"must be one of {', '.join(LOG_LEVELS)}, not {text!r}")
    return text.lower()


READERS: Mapping[str, Callable[[str], object]] = {
    "HOST": read_host,
    "PORT": _whole_number(0, 65535),
    "WORKERS": _whole_number(1, MOST_WORKERS),
    "REDIS_URL": _redis_url,
    "REDIS_REPLICAS": _whole_number(0, 16),
    "REDIS_DISPOSABLE": lambda text: bool(_whole_number(0, 1)(text)),
    "REDIS_MAX_MB": _whole_number(4, 2**24),
    "DATA_DIR": lambda text: Path(os.path.expanduser(text)),  # noqa: PTH111 - pathlib's raises on an unknown user
    "CORS_ORIGINS": _origins,
    "SESSION_DAYS": _whole_number(1, 3650),
    "RATE_LIMIT": _rate_limit,
    "API_KEY": _api_key,
    "PROXIES": _whole_number(0, 8),
    "LOG_LEVEL": _log_level,
}
