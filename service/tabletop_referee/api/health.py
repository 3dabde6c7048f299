"""Routes for load balancers."""

from flask import Blueprint

from tabletop_referee.api.access import store
from tabletop_referee.api.routing import operation
from tabletop_referee.sessions.readiness import require_ready
from tabletop_schemas.replies import Health

routes = Blueprint("health", __name__)


@routes.get("/healthz")
@operation(reply=Health)
def health() -> Health:
    """Ask whether the service is alive."""
    return Health(status="ok")


@routes.get("/readyz")
@operation(reply=Health, problems=(503,))
def ready() -> Health:
    """Ask whether sessions work: Redis answers, has room, and has its replicas."""
    require_ready(store())
    return Health(status="ok")
