"""Routes for load balancers."""

from flask import Blueprint

from tabletop_referee.api.access import store
from tabletop_referee.api.routing import operation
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
    """Ask whether sessions work: Redis answers, keeps what it is given, has room, and has its replicas."""
    store().require_ready()
    return Health(status="ok")
