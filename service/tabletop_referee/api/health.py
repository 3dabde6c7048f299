"""Routes for load balancers."""

from tabletop_referee.api.access import store
from tabletop_referee.api.routing import Routes
from tabletop_referee.sessions.readiness import require_ready
from tabletop_schemas.replies import Health

routes = Routes()


@routes.get("/healthz", reply=Health, light=True)
def health() -> Health:
    """Ask whether the service is alive."""
    return Health(status="ok")


@routes.get("/readyz", reply=Health, problems=(503,), light=True)
def ready() -> Health:
    """Ask whether sessions work: Redis answers, has room, and has its replicas."""
    require_ready(store())
    return Health(status="ok")
