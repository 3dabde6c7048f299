"""Routes for load balancers."""

from schemas.replies import Health
from service.api.routing import Routes
from service.api.sessions_auth import store

routes = Routes()


@routes.get("/healthz", reply=Health)
def health() -> Health:
    """Ask whether the service is alive."""
    return Health(status="ok")


@routes.get("/readyz", reply=Health, problems=(503,))
def ready() -> Health:
    """Ask whether sessions work: Redis answers, has room, and has its replicas."""
    store().require_ready()
    return Health(status="ok")
