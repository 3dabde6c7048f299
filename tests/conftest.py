import pytest
from hypothesis import HealthCheck, settings

from service.api.app import create_app
from service.settings import Settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def client():
    """The service in this process, without sessions."""
    return create_app(Settings(rate_limit=None)).test_client()
