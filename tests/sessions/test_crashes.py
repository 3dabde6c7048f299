"""Seats race each other against running clocks, on a service with default settings, while its parts are killed."""

import os
import shutil
import signal
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from operator import itemgetter
from random import Random

import pytest
from click.testing import CliRunner
from redis.crc import key_slot

from tabletop_referee.cli.main import main
from tabletop_referee.sessions.store import head_key
from tests.servers import redis_server, referee_server, wait_for
from tests.sessions.tables import SPECTATOR, HttpClient, Resending, Table, ok, refusal
from tests.sessions.topologies import cluster, command, replicated, sentinel_of

pytestmark = pytest.mark.slow

PLAYERS = ["ann", "bob", "cy"]
CLOCK_SECONDS = 8


class Race:
    """Game after game of HamstersOnIce, in which all three seats answer at once."""

    def __init__(self, service, choose=None):
        self._choose = choose or Random(0).choice
        self.client = Resending(HttpClient(service.port))
        self.tables, self.receipts, self.refusals = [], [], []
        self.watched = defaultdict(list)
        """The hashes of each session's steps, as its waiting spectator was told of them."""
        self.is_on = True

    @contextmanager
    def running(self):
        with ThreadPoolExecutor(1) as pool:
            self._games = pool.submit(self._play_games)
            try:
                self.go_on()
                yield self
            finally:
                self.is_on = False
            self._games.result()

    def go_on(self):
        goal = len(self.receipts) + 4
        wait_for(lambda: len(self.receipts) >= goal or self._games.done(), seconds=90)

    def assert_fair(self):
        """No acknowledged step is lost or was rolled twice, and nobody was timed out."""
        assert self.client.resent > 0
        assert (self.refusals, any(self.watched.values())) == ([], True)
        for table in self.tables:
            log = table.export()["entries"]
            receipts = [receipt for receipt in self.receipts if receipt["id"] == table.id]
            assert [log[receipt["step"]]["hash"] for receipt in receipts] == [receipt["hash"] for receipt in receipts]
            assert self.watched[table.id] == [entry["hash"] for entry in log[: len(self.watched[table.id])]]
            assert [entry for entry in log if entry.get("timed_out")] == []
            assert table.verify()["valid"]

    def _play_games(self):
        opening = {"move_seconds": CLOCK_SECONDS, "on_timeout": "resign"}
        with ThreadPoolExecutor(len(PLAYERS) + 1) as seats:
            while self.is_on and not self.refusals:
                self.tables.append(table := Table(self.client, "hamsters", opening=opening, players=PLAYERS))
                watching = seats.submit(self._watch, table)
                list(seats.map(self._play_seat, [table] * len(PLAYERS), PLAYERS))
                watching.result()

    def _watch(self, table):
        hashes, news = self.watched[table.id], {}
        while self.is_on and not self.refusals and not news.get("finished"):
            news = ok(table.get(f"?after={len(hashes) - 1}&wait=2", SPECTATOR))
            hashes += [entry["hash"] for entry in news.get("entries", [])]

    def _play_seat(self, table, player):
        while self.is_on and not self.refusals and not (result := table.current(player))["finished"]:
            step = result["session"]["step"]
            if player not in result["to_act"] and not result["session"].get("rolled_back"):
                table.get(f"?after={step}&wait=1", player)
                continue
            time.sleep(0.1)
            response = table.post("actions", player, step=step, player=player)
            if response.status_code == 200:
                # A stopped session lists nothing, and must refuse whatever is sent.
                actions = response.json["actions"] or [{"player": player, "type": "resign"}]
                response = table.answer(step, self._choose(actions))
            if response.status_code == 200:
                self.receipts.append(response.json["session"])
            elif response.json["code"] != "stale-state":
                self.refusals.append(response.json)


def kill_worker(service):
    os.kill(wait_for(lambda: service.worker_pids)[0], signal.SIGKILL)


def kill_service(service):
    service.kill()
    service.start()


def kill_redis(service):
    os.kill(service.redis_pid, signal.SIGKILL)


def test_kills_of_a_worker_the_service_and_its_redis():
    with referee_server(REFEREE_WORKERS=2) as service:
        with Race(service).running() as race:
            for kill in [kill_worker, kill_service, kill_redis] * 2:
                kill(service)
                race.go_on()
        race.assert_fair()


def test_outages_of_redis_and_of_the_service_that_are_longer_than_the_clock():
    with redis_server() as store, referee_server(REFEREE_REDIS_URL=store.url) as service:
        with Race(service).running() as race:
            for server in (store, service):
                server.kill()
                time.sleep(CLOCK_SECONDS + 1)
                server.start()
                race.go_on()
        race.assert_fair()


def test_a_kill_of_a_clusters_primary_whose_replica_lags():
    with (
        cluster() as shards,
        referee_server(REFEREE_REDIS_URL=f"redis+cluster://127.0.0.1:{shards[0][0].port}") as service,
    ):
        with Race(service).running() as race:
            slot = key_slot(head_key(race.tables[-1].id).encode())
            primary, replica = shards[3 * slot // 16384]
            # Cut off, the replica is not even listed by its primary, and gets nothing more from it.
            os.kill(replica.pid, signal.SIGSTOP)
            command(primary, "CLIENT", "KILL", "TYPE", "replica")
            time.sleep(2.5)
            primary.kill()
            os.kill(replica.pid, signal.SIGCONT)
            wait_for(lambda: command(replica, "ROLE")[0] == "master", seconds=60)
            race.go_on()
        race.assert_fair()


def test_a_planned_failover_by_sentinel():
    with replicated() as (primary, replica), sentinel_of(primary) as sentinel:
        url = f"redis+sentinel://127.0.0.1:{primary.port},127.0.0.1:{sentinel.port}/games"
        with referee_server(REFEREE_REDIS_URL=url) as service:
            with Race(service).running() as race:
                command(sentinel, "SENTINEL", "FAILOVER", "games")
                # Sentinel drops a replica's clients as it promotes it, so the replica itself is not polled.
                wait_for(lambda: str(replica.port) in command(sentinel, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", "games"))
                race.go_on()
                race.go_on()
            race.assert_fair()


def restore_a_backup(service, store, play_on):
    file, env = str(service.folder / "backup"), {"REFEREE_REDIS_URL": store.url}
    assert CliRunner().invoke(main, ["backup", file], env=env).exit_code == 0
    play_on()
    service.kill()
    command(store, "FLUSHALL")
    assert CliRunner().invoke(main, ["restore", file], env=env).exit_code == 0
    service.start()


def restore_redis_files_under_the_running_service(service, store, play_on):
    shutil.copytree(store.folder / "appendonlydir", service.folder / "copy")
    play_on()
    store.kill()
    shutil.copytree(service.folder / "copy", store.folder / "appendonlydir", dirs_exist_ok=True)
    store.start()


@pytest.mark.parametrize("restore", [restore_a_backup, restore_redis_files_under_the_running_service])
def test_after_a_restore_open_games_stop_and_say_why(restore):
    with redis_server() as store, referee_server(REFEREE_REDIS_URL=store.url) as service:
        # Hamsters that stay where they are make a long game.
        with Race(service, choose=itemgetter(0)).running() as race:
            table = race.tables[-1]
            restore(service, store, race.go_on)
            wait_for(lambda: race.refusals)
        assert {problem["code"] for problem in race.refusals} == {"session-rolled-back"}
        steps = {(receipt["id"], receipt["step"]): receipt["hash"] for receipt in race.receipts}
        assert all(steps[receipt["id"], receipt["step"]] == receipt["hash"] for receipt in race.receipts)
        session = ok(table.get())["session"]
        assert session["step"] < race.receipts[-1]["step"]
        assert refusal(table.answer(session["step"], {"player": "ann", "type": "resign"}))[1] == "session-rolled-back"
        assert [entry for entry in table.log() if entry.get("timed_out")] == []
        Table(race.client, "candyland").play(steps=1)
