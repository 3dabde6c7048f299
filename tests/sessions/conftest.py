import time

import pytest
import redis

from tabletop_referee.sessions.store import Store
from tests.sessions.tables import Table, worker_on


@pytest.fixture
def table(session_client):
    """Candy Land for ann and bob, where ann is to draw."""
    return Table(session_client, "candyland", players=["ann", "bob"], allow_restore=True)


@pytest.fixture(scope="session")
def stored(shared_redis):
    """What an operator sees in the Redis behind `session_client`."""
    with redis.Redis.from_url(shared_redis.url) as connection:
        yield connection


@pytest.fixture(scope="session")
def other_worker(shared_redis):
    return worker_on(shared_redis.url)


@pytest.fixture
def wind(monkeypatch):
    """Stops the wall clock at a whole second. Call it to move the clock on by so many."""
    now = [float(int(time.time()))]
    monkeypatch.setattr(time, "time", lambda: now[0])
    # On a busy machine a late heartbeat would count as an outage, and move the deadlines.
    monkeypatch.setattr(Store, "downtime", lambda store: 0)

    def wind(seconds):
        now[0] += seconds

    return wind
