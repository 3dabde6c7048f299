import pytest

from tests.servers import referee_server


@pytest.fixture(scope="module")
def service():
    with referee_server(REFEREE_RATE_LIMIT="off", REFEREE_LOG_LEVEL="warning") as server:
        yield server
