"""SIGKILL in mid-play, against `referee serve` with its embedded Redis."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.servers import referee_server, wait_for
from tests.sessions.tables import HttpClient, Resending, Table, ok

pytestmark = pytest.mark.slow


def kill_worker(service):
    os.kill(wait_for(lambda: service.worker_pids)[0], signal.SIGKILL)


def kill_service(service):
    service.kill()
    service.start()


def kill_redis(service):
    os.kill(service.redis_pid, signal.SIGKILL)


def play_on(table, receipts, is_wanted):
    """Each step is posted on the reply to the last, so a lost step would make the next one stale."""
    result = table.started
    while is_wanted():
        if result["finished"]:
            response = table.post("restore", step=result["session"]["step"], state=table.started["state"])
        else:
            response = table.post("adjudicate", state=result["state"], action={"player": "ann", "type": "draw"})
        result = ok(response)
        receipts.append(result["session"])


@pytest.mark.parametrize("kill", [kill_worker, kill_service, kill_redis])
def test_twenty_kills_lose_no_acknowledged_step(kill):
    random, receipts, playing = Random(0), [], True
    with referee_server() as service, ThreadPoolExecutor(1) as pool:
        client = Resending(HttpClient(service.port))
        table = Table(client, "candyland", players=["ann"], allow_restore=True)
        player = pool.submit(play_on, table, receipts, lambda: playing)
        try:
            for kills in range(21):
                goal = len(receipts) + 3
                wait_for(lambda goal=goal: len(receipts) >= goal or player.done(), seconds=60)
                time.sleep(random.uniform(0, 0.005))
                if kills < 20:
                    kill(service)
        finally:
            playing = False
        player.result()

        assert client.resent > 0
        assert [entry["hash"] for entry in table.log()[1:]] == [receipt["hash"] for receipt in receipts]
        assert table.verify(receipts[-1]).items() >= {"valid": True, "replayed": len(receipts) + 1}.items()
