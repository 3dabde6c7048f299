"""Routes for load balancers."""

from schemas.replies import Health
from service.api.routing import Routes

routes = Routes()


@routes.get("/healthz", reply=Health)
def health() -> Health:
    """Ask whether the service is alive."""
    return Health(status="ok")
