import pytest
from hypothesis import HealthCheck, settings

from tabletop_referee.api.app import create_app
from tabletop_referee.settings import Settings
from tests.servers import redis_server

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def client():
    """The service in this process, without sessions."""
    return create_app(Settings(rate_limit=None)).test_client()


@pytest.fixture(scope="session")
def shared_redis():
    """A real Redis for the tests that do it no harm."""
    with redis_server() as server:
        yield server


@pytest.fixture(scope="session")
def session_client(shared_redis):
    """The service in this process, with sessions."""
    return create_app(Settings(rate_limit=None, redis_url=shared_redis.url)).test_client()


def pytest_terminal_summary(terminalreporter):
    """Print what tests have recorded as a `report`."""
    for report in terminalreporter.getreports("passed"):
        for name, value in report.user_properties:
            if name == "report":
                terminalreporter.line(value)
