"""One log line for every request."""

import logging
import sys
from datetime import UTC, datetime

import msgspec

from tabletop_referee.api.middleware import Answered, Recorder, client_of
from tabletop_referee.settings import Settings

log = logging.getLogger(__name__)


def recorder(settings: Settings) -> Recorder:
    def record(request: Answered) -> None:
        failed = request.status >= 500
        if not log.isEnabledFor(logging.ERROR if failed else logging.INFO):
            return
        line = {
            "time": datetime.now(UTC),
            "level": "error" if failed else "info",
            "message": "request",
            "request_id": request.id,
            "client": client_of(request.environ, settings.proxies),
            "method": request.method,
            "route": request.route,
            "status": request.status,
            "ms": round(request.seconds * 1000, 2),
        }
        # Written directly, since a logging record costs several times what the line does.
        try:  # noqa: SIM105 - `suppress` would add a tenth to the line's cost
            sys.stderr.write(msgspec.json.encode(line).decode() + "\n")
        except OSError:
            pass  # A full disk or a closed pipe must not fail the request.

    return record
